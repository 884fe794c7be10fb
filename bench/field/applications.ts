import type { Pin } from '../clones.ts';

/** Applications as their users have them: several languages, a framework, and often manifests. */
export const APPLICATIONS: readonly Pin[] = [
  ['alan2207/bulletproof-react', '9506629ed003a561c6627735480cce4994244bb4'],
  ['android/nowinandroid', 'd6abd6d3e562ae0f017888f5d62042316a49a2d6'],
  ['BookStackApp/BookStack', '6f1c54d018f7d55301eb4c31055b04769f5924d7'],
  ['brocoders/nestjs-boilerplate', '9620f159eefe38f47747d02ab162852367c5472c'],
  ['dani-garcia/vaultwarden', '46d71107f5094460dd5ecbe1dbac6e6c71e5189a'],
  ['dotnet/eShop', '5624ad564d1602a927879df32a79b94522eb6101'],
  ['fastapi/full-stack-fastapi-template', '68adb40d37425f6f8668ec7e5a054500d045e43e'],
  ['GoogleCloudPlatform/microservices-demo', '34ffea9175946982c3088ed84994fe6019ad6e92'],
  ['gotify/server', 'd543a8aad22fcbebf25e76d201b4317882b5e148'],
  ['healthchecks/healthchecks', '29b5ec251059034b79e0120e2ff0c3e35d7bd9f8'],
  ['huginn/huginn', '9faad4aeee0d97570693377e0a281567e775abb4'],
  ['jasontaylordev/CleanArchitecture', '10f1a45df0d86bb87b083f3a0e249d755093fbbd'],
  ['jhipster/jhipster-sample-app', 'f8da577c944ecc4db46fc961a1ba022d5bbf8964'],
  ['koel/koel', '41cab99feeaf59b139699403fdfd41f0a280fb39'],
  ['lobsters/lobsters', '57268d762e1c2c95b7a8e64ee8deb259cddd8cc0'],
  ['louislam/uptime-kuma', '6398a9581d1c3c427a7536559f47ccf45dac08b4'],
  ['miguelgrinberg/microblog', 'a975ef64864354867c88e0ed3a17ba7d17dca752'],
  ['miniflux/v2', '106cdd09e1557222303f3ed1376e1dadf0638621'],
  ['spring-petclinic/spring-petclinic-microservices', '9a76b4e34cd75f3d6bfa6f15775bf996c59e8989'],
  ['spring-petclinic/spring-petclinic-rest', '698bd832eac0da48e72deb63ce7ab275d98a88fb'],
  ['sqlitebrowser/sqlitebrowser', '57a3e6e95f41f4feb62a589c63a836a4504e5c85'],
  ['stefanprodan/podinfo', 'eec06d1ea459af4cb4e10e806f8be7c7bd58b361'],
];
