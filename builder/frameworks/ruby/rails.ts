// Puts Active Record, mailers and the tests' factories in front of Ruby's own rules. Views are in ../templates/erb.ts.
import { NONE, Space } from '../../facts/facts.ts';
import { sentBy } from '../../languages/ruby/rules/calls.ts';
import { classIn, inheritsFrom, isSelf, ownMethod } from '../../languages/ruby/rules/classes.ts';
import { EXTERNAL_BASE, optionsOf, type StartFramework, unionOf, type Value } from '../../link/api.ts';
import { Factories } from './factories.ts';
import { Records } from './records.ts';

const DELIVERY: Value = { kind: 'external', key: 'ActionMailer::MessageDelivery', instance: true };
const CONFIGURED_JOB: Value = { kind: 'external', key: 'ActiveJob::ConfiguredJob', instance: true };

export const start: StartFramework = (linker, tree) => {
  const [records, factories] = [new Records(linker), new Factories(linker, tree)];
  const isMailer = (of: Value): boolean =>
    of.kind === 'type' && inheritsFrom(linker, classIn(of), /^ActionMailer::Base$/);
  return {
    member(of, name, usual, from, space) {
      if (space !== Space.method) return undefined;
      if (records.isOfSubclass(of, name)) return ownMethod(usual()) ? undefined : EXTERNAL_BASE;
      if (!isMailer(of)) return records.member(of, name, from);
      // A mailer's class answers to the public methods of its instances.
      const own = usual();
      if (ownMethod(own)) return own;
      const action = linker.members.find(linker.instantiate(of), name, space, from);
      return ownMethod(action)?.decl.visibility === 'public' ? action : own;
    },
    result(call) {
      const { unit } = call;
      const { name, receiver } = sentBy(call);
      if (receiver === NONE || call.isNew) return undefined;
      const of = linker.evaluate(unit, receiver);
      const [method] = optionsOf(linker.denote(unit, call.callee)).flatMap((each) => ownMethod(each) ?? []);
      if (method) return isMailer(of) && !method.decl.static ? DELIVERY : undefined;
      if (name === 'with' && isMailer(of)) return of;
      if (name === 'set' && inheritsFrom(linker, classIn(of), /^ActiveJob::Base$/)) return CONFIGURED_JOB;
      const isFactory =
        of.kind === 'external' ? /^Factory(?:Bot|Girl)$/.test(of.key) : of.kind !== 'type' && isSelf(unit, receiver);
      const made = isFactory && unit.semantics.isTest(unit.path) ? factories.result(name, call) : undefined;
      const results = optionsOf(of).map((each) => records.result(each, name, call));
      return made ?? (results.every((each) => each !== undefined) ? unionOf(results) : undefined);
    },
    operate: (name, operand, text, from) => records.operate(name, operand, text ?? '', from),
  };
};
