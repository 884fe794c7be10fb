// JMS, alone and through Spring.
import { consume, publish, type QueueLibrary } from '../model/library.ts';
import { element } from './spring.ts';

export const jms: QueueLibrary = {
  broker: 'JMS',
  receiver: /^jms/i,
  packages: ['org.springframework.jms', 'javax.jms', 'jakarta.jms'],
  calls: {
    'send convertAndSend sendAndReceive'(c) {
      const byDefault = (): ReturnType<typeof c.arg> =>
        c.reader.setting(c.call.unit, 'spring.jms.template.default-destination');
      return publish(c.count > 1 ? c.arg(0) : (c.made('createProducer')?.arg(0) ?? byDefault()));
    },
    'createConsumer createDurableSubscriber': (c) => consume(c.arg(0), c.beside('setMessageListener')?.written(0)),
    receiveAndConvert: (c) => c.count > 0 && consume(c.arg(0)),
  },
  annotations: { JmsListener: (a, on) => consume(element(a, undefined, 'destination'), on) },
};
