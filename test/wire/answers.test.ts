import { expect, test } from 'vitest';
import { askText, digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';

test('walks cross GraphQL, and answers name a topic as the manifests or its default do', async () => {
  const store = scratch();
  const files = {
    'server.js': `import { ApolloServer } from '@apollo/server';
      function load() { return []; }
      function books() { return load(); }
      new ApolloServer({ resolvers: { Query: { books } } });`,
    'page.js': `import { gql, useQuery } from '@apollo/client';
      export function shelf() { return useQuery(gql\`query { books { title } }\`); }`,
    'events.js': `import { Kafka } from 'kafkajs';
      const kafka = new Kafka({});
      export function place() { kafka.producer().send({ topic: process.env.TOPIC ?? 'orders' }); }
      export function mail() { kafka.producer().send({ topic: process.env.MAIL ?? 'mail' }); }
      export function book() {}
      const consumer = kafka.consumer({});
      consumer.subscribe({ topic: process.env.TOPIC });
      consumer.run({ eachMessage: book });`,
    Dockerfile: 'FROM node\nCOPY . .\n',
    'compose.yaml': 'services:\n  app:\n    build: .\n    environment: { TOPIC: sales }\n',
  };
  await digestFiles(files, { store, plane: 'app' });
  const ask = (verb, input) => askText({ store, plane: 'app' }, verb, input);
  expect(await ask('impact', { name: 'server.load' })).toMatch(/page\.shelf.*QUERY books/);
  expect(await ask('trace', { from: 'page.shelf', to: 'server.load' })).toMatch(/QUERY books.*server\.load/s);
  const answers = [
    await ask('wire', {}),
    await ask('impact', { name: 'events.book' }),
    await ask('impact', { name: 'events.place' }),
  ];
  for (const answer of answers) {
    expect(answer).toContain('KAFKA sales');
    expect(answer).not.toContain('${');
  }
  expect(await ask('wire', { name: 'mail' })).toContain('KAFKA mail');
});
