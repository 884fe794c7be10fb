import { expect, test } from 'vitest';
import { askText, digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';

test('a field of a .proto reaches the handlers and callers of another plane, in the methods that carry it', async () => {
  const store = scratch();
  const proto = `syntax = "proto3"; package pub;
service Taps { rpc Fill(Order) returns (Done); rpc Shut(Done) returns (Done); }
message Order { Size size = 1; }
message Size { int32 litres = 1; }
message Done {}`;
  const code = `import grpc, pub_pb2_grpc
class Cellar(pub_pb2_grpc.TapsServicer):
    def Fill(self, request, context): pass
    def Shut(self, request, context): pass
def pour(channel): pub_pb2_grpc.TapsStub(channel).Fill(None)
def close(channel): pub_pb2_grpc.TapsStub(channel).Shut(None)`;
  await digestFiles({ 'pub.proto': proto }, { store, plane: 'protos' });
  await digestFiles({ 'bar.py': code }, { store, plane: 'bar' });
  const text = await askText({ store, plane: 'protos' }, 'impact', { name: 'Size.litres', across: 'all' });
  expect(text).toContain('RPC pub.Taps/Fill  ← bar.Cellar.Fill  bar.py:3  [handles]');
  expect(text).toContain('RPC pub.Taps/Fill  ← bar.pour  bar.py:5  [requests]');
  expect(text).not.toContain('Shut');
});
