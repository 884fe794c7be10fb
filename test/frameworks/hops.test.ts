import { expect, test } from 'vitest';
import { Programs } from '../../builder/flow/program.ts';
import { addHops } from '../../builder/frameworks/hops/index.ts';
import { HOPS } from '../../src/format/code/schema.ts';
import { linkFiles } from '../support/link.ts';

/**
 * Checks source with markers in its comments. `=> a, b~, c?` lists the names that a line hops to: `~` marks an inferred
 * hop, and `?` one in the ledger. A line with no marker has none.
 */
async function check(files) {
  const linked = await linkFiles(files);
  linked.graph.sites = linked.sites;
  addHops(linked, linked.tree, new Programs(linked));
  const nodes = new Map(linked.graph.nodes.map((node) => [node.key, node.properties]));
  const got = linked.graph.edges
    .filter(({ type }) => HOPS.includes(type))
    .map(({ src, dst, properties: { line, _confidence } }) => {
      const { name, _local = '' } = nodes.get(dst);
      const mark = { high: '', medium: '~' }[_confidence] ?? '?';
      return `${nodes.get(src).file}:${line} ${name === 'Handle' && _local ? _local.split('.').at(-2) : name}${mark}`;
    });
  const wanted = Object.entries(files).flatMap(([path, text]) =>
    text
      .split('\n')
      .flatMap((line, i) =>
        (/(?:\/\/|#|<!--) => (.*?)(?: -->)?$/.exec(line)?.[1].split(', ') ?? []).map((to) => `${path}:${i + 1} ${to}`),
      ),
  );
  expect(wanted.length).toBeGreaterThan(0);
  expect(got.sort()).toEqual(wanted.sort());
  return linked;
}

test("Node's emitters are told apart by their construction or their class", () =>
  check({
    'bus.ts': `import { EventEmitter } from 'node:events';
      export const bus = new EventEmitter();
      export const other = new EventEmitter();
      export const DONE = Symbol('done');
      export class Oven extends EventEmitter {
        bake() { this.emit('baked'); } // => onOven, onUnknown?
      }
      export class Kiln extends EventEmitter {}
      export const announce = (name: string) => bus.emit(name);
      export function guarded(name: string, fn: () => void) { other.on(name, () => { try { fn(); } catch {} }); }
      export const whenDone = (fn: () => void) => bus.once(DONE, fn);`,
    'app.ts': `import { announce, bus, DONE, guarded, Kiln, other, Oven, whenDone } from './bus';
      function onBus() {}
      function onOther() {}
      function onOven() {}
      function onKiln() {}
      function onDone() {}
      function onUnknown() {}
      bus.on('baked', onBus);
      guarded('baked', onOther);
      whenDone(onDone);
      export class Shop {
        constructor(oven: Oven, kiln: Kiln) { oven.on('baked', onOven); kiln.on('baked', onKiln); }
      }
      export function plug(thing: any) { thing.on('baked', onUnknown); }
      export function run(kind: string) {
        announce('baked'); // => onBus, onUnknown?
        announce('burnt');
        bus.emit(DONE); // => onDone
        other.emit(\`ba\${kind}\`); // => onOther?
        other.emit(\`sold.\${kind}\`);
      }`,
    'old.js': `const EventEmitter = require('events');
      class Clock {
        constructor() { this.events = new EventEmitter(); this.events.on('tick', this.ring.bind(this)); }
        ring() {}
        wind() { this.events.on('tick', () => {}); }
        tick() { this.events.emit('tick'); } // => ring, wind~
      }`,
  }));

test("Nest's events keep to their application, and know wildcards", () =>
  check({
    'a/main.ts': `import { NestFactory } from '@nestjs/core';
      import { EventEmitterModule } from '@nestjs/event-emitter';
      import './oven';
      EventEmitterModule.forRoot({ wildcard: true });
      NestFactory.create(null);`,
    'a/oven.ts': `import { EventEmitter2, OnEvent } from '@nestjs/event-emitter';
      class Sold {}
      export class Oven {
        private own = new EventEmitter2();
        constructor(private readonly events: EventEmitter2) {}
        finish(step: string) {
          this.events.emit('loaf.baked'); // => stock, log
          this.events.emit('loaf.crust.burnt');
          this.events.emitAsync(Sold.name); // => count
          this.events.emit('loaf.' + step); // => stock?, log?
          this.own.emit('loaf.baked');
        }
        @OnEvent('loaf.baked') stock() {}
        @OnEvent('loaf.*') log() {}
        @OnEvent(Sold.name) count() {}
      }`,
    'b/main.ts': `import { NestFactory } from '@nestjs/core';
      import { OnEvent } from '@nestjs/event-emitter';
      class Far { @OnEvent('loaf.baked') far() {} }
      NestFactory.create(Far);`,
  }));

test("Nest's buses pick a handler by the very class of a message", () =>
  check({
    'app.ts': `import { AggregateRoot, CommandBus, CommandHandler, EventsHandler, ICommand } from '@nestjs/cqrs';
      class Bake {}
      class BakeTwice extends Bake {}
      class Baked {}
      @CommandHandler(Bake) class Baker { execute() {} }
      @EventsHandler(Baked) class Shelf { handle() {} }
      class Loaf extends AggregateRoot { finish() { this.apply(new Baked()); } } // => handle
      class Api {
        constructor(private bus: CommandBus) {}
        run(command: ICommand) {
          this.bus.execute(new Bake()); // => execute
          this.bus.execute(new BakeTwice());
          this.bus.execute(command); // => execute?
        }
      }`,
  }));

test('a job reaches the processor of its queue and name', () =>
  check({
    'nest.ts': `import { InjectQueue, Process, Processor } from '@nestjs/bull';
      import { Queue } from 'bull';
      export class Jobs {
        constructor(@InjectQueue('bread') public bread: Queue, @InjectQueue('cake') private cake: Queue) {}
        add({ name }: { name: string }) { return this.bread.add(name, {}); }
        run(ids: string[]) {
          this.add({ name: 'slice' }); // => slice
          this.bread.add({ id: 1 }); // => unnamed
          this.bread.addBulk([]); // => slice?, unnamed?
          this.cake.add('slice', {});
          this.bread.addBulk(ids.map((id) => ({ name: 'slice', data: id }))); // => slice
        }
      }
      export function later(jobs: Jobs) { jobs.bread.add('slice', {}); } // => slice
      @Processor('bread') export class Bread {
        @Process({ name: 'slice', concurrency: 2 }) slice() {}
        @Process() unnamed() {}
      }`,
    'mq.ts': `import { Processor, WorkerHost } from '@nestjs/bullmq';
      import { Queue, Worker } from 'bullmq';
      const [mail, post] = [new Queue('mail'), new Queue('post')];
      function deliver() {}
      new Worker('mail', deliver, {});
      @Processor('post') class Post extends WorkerHost { process() {} }
      export function run(name: string, set: Set<string>) {
        mail.add(name, {}); // => deliver
        post.add('x', {}); // => process
        set.add('mail');
        let step = null;
        if (step) mail.add(step.type, {}); // => deliver
      }`,
    'plain.js': `const Bull = require('bull');
      const video = new Bull('video');
      function encode() {}
      function other() {}
      video.process('encode', 2, encode);
      video.process('*', other);
      video.add('encode', {}); // => encode
      video.add('crop', {}); // => other`,
  }));

test('a Prisma query reaches its model, and those that its arguments name', async () => {
  const { graph } = await check({
    'prisma/schema.prisma':
      '\r\nmodel Barrel { // model Ghost {\r\n  id Int @id\r\n  cellar Cellar @relation(name: "}")\r\n}\r\nmodel Cellar {\r\n  id Int\r\n}\r\n',
    'src/db.ts': `import { type Barrel, Prisma, PrismaClient } from '@prisma/client';
      export class Db extends PrismaClient {}
      const db = new PrismaClient();
      const count = (model: string) => db[model].count();
      export class Service {
        constructor(private readonly prisma: Db) {}
        list(tx: Prisma.TransactionClient, other: any): Barrel {
          this.prisma.barrel.findMany({ where: { id: 1 }, include: { cellar: true } }); // => Barrel, Cellar
          db.barrel.findMany({ include: { cellar: false } }); // => Barrel
          count('cellar'); // => Cellar
          tx.cellar.count(); // => Cellar
          this.prisma.$extends({}).$transaction(async (t) => t.barrel.count()); // => Barrel
          this.prisma.$transaction(async (t) => t.cellar.deleteMany()); // => Cellar
          other.barrel.count(); // => Barrel?
          ({ barrel: { count() {} } }).barrel.count();
        }
      }`,
  });
  const models = graph.nodes.filter(({ label }) => label === 'Model');
  expect(models.map(({ properties: { name, line, end_line } }) => [name, line, end_line])).toEqual([
    ['Barrel', 2, 5],
    ['Cellar', 6, 8],
  ]);
  const types = graph.edges.filter(
    ({ type, properties }) => type === 'USES_TYPE' && properties._resolved_by === 'prisma',
  );
  expect(types.map(({ dst, properties }) => `${properties.line} ${dst.split('::')[1]}`)).toEqual([
    '4 Cellar',
    '7 Barrel',
  ]);
});

test("a Prisma client that is generated into the repository's own folders is known", () =>
  check({
    'prisma/schema.prisma':
      'generator client {\n  provider = "prisma-client"\n  output = "../src/generated/prisma"\n}\nmodel Barrel {\n  id Int\n}\n',
    'src/db.ts': `import { PrismaClient } from './generated/prisma/client.js';
      import { PrismaClient as Other } from './elsewhere/client.js';
      class Db extends PrismaClient {}
      new Db().barrel.count(); // => Barrel
      new Other().barrel.count(); // => Barrel?`,
  }));

test("Django's signals go by signal and sender", () =>
  check({
    'shop/models.py': `from django.db import models
from django.db.models.signals import post_delete, post_save
from django.dispatch import Signal, receiver
paid = Signal()
refunded = Signal()
class Order(models.Model): pass
class Cart(models.Model): pass
@receiver(paid)
def thank(sender): pass
@receiver([post_save, post_delete], sender=Order)
def index(sender): pass
@receiver(models.signals.post_save, sender="shop.Cart")
def total(sender): pass
def book(sender): pass
paid.connect(book, sender=Order)
def run(order: Order, cart: Cart, kind, socket):
    paid.send(sender=Order)  # => thank, book
    paid.send_robust(Cart)  # => thank
    paid.send(kind)  # => thank, book?
    refunded.send(sender=Order)
    socket.send(Order)
    order.save()  # => index
    cart.delete()
    Cart.objects.create()  # => total
from django.contrib.auth.models import Group, User
@receiver(post_save, sender=User)
def welcome(sender): pass
def join(user: User, group: Group):
    User.objects.create_user("a")  # => welcome
    user.save()  # => welcome
    group.save()
    Order.objects.filter().delete()  # => index
`,
  }));

test('a Celery task is reached by its object or its name', () =>
  check({
    'shop/tasks.py': `from celery import Celery, shared_task
app = Celery()
@shared_task
def mail(): pass
@app.task(name="ship.it", bind=True)
def ship(self): pass
def plain(): pass
`,
    'shop/__init__.py': '',
    'shop/views.py': `from shop import tasks
from shop.tasks import app, mail, plain
def later(task):
    task.apply_async()
def run():
    mail.delay()  # => mail
    tasks.ship.s()  # => ship~
    plain.delay()
    later(mail)  # => mail
    app.send_task("ship.it")  # => ship
    app.send_task("shop.tasks.mail")  # => mail
`,
  }));

test('MediatR picks handlers by class and type arguments', () =>
  check({
    'App.cs': `using MediatR;
      record Water : IRequest<int>; record Prune : IRequest<int>; record Once<T>(T Inner) : IRequest<int>;
      record Grown : INotification; record Wilted : INotification;
      class Waters : IRequestHandler<Water, int> { public int Handle(Water r, object t) => 1; }
      class Prunes : IRequestHandler<Prune, int> { public int Handle(Prune r, object t) => 1; }
      abstract class OnceBase<T> : IRequestHandler<Once<T>, int> { public int Handle(Once<T> r, object t) => 1; }
      class OnceWater : OnceBase<Water> {}
      class Cheers : INotificationHandler<Grown> { public void Handle(Grown e, object t) {} }
      partial class Mourns : INotificationHandler<Wilted> { public void Handle(Wilted e, object t) {} }
      class Mailer { public void Send(Water w) {} }
      class Api(IMediator mediator, Mailer mailer, System.Collections.Generic.List<INotification> events) {
        void Ask<R>(IRequest<R> request) => mediator.Send(request);
        void Run(Water water) {
          mediator.Send(water); // => Waters
          Ask(new Prune()); // => Prunes
          mediator.Send(new Once<Water>(water)); // => OnceBase
          mediator.Send(new Once<Prune>(null));
          mailer.Send(water);
          mediator.Publish(new Grown()); // => Cheers
          events.Add(new Wilted()); // => Mourns~
          foreach (var each in events) mediator.Publish(each); // => Handle?
        }
      }`,
  }));

test("Spring's events reach the listeners of their class and its bases", () =>
  check({
    'Shop.java': `import org.springframework.context.*;
      import org.springframework.context.ApplicationEventPublisher;
      import org.springframework.context.event.EventListener;
      class Event {} class Baked extends Event {} class Sold extends Event {}
      class Lost extends Event { Lost() { super(); } }
      class Stock implements ApplicationListener<Sold> { public void onApplicationEvent(Sold e) {} }
      class Other { void publishEvent(Object e) {} }
      class Shop {
        ApplicationEventPublisher events;
        @EventListener void any(Event e) {}
        @EventListener(Baked.class) void baked() {}
        @EventListener(condition = "#e.big") void big(Sold e) {}
        void run(Other other, java.util.List<Event> pending) {
          events.publishEvent(new Baked()); // => any, baked
          events.publishEvent(new Sold()); // => any, big~, onApplicationEvent
          other.publishEvent(new Baked());
          pending.add(new Lost()); // => any~
          for (Event each : pending) events.publishEvent(each); // => any, baked?, big?, onApplicationEvent?
        }
      }`,
    'src/test/java/ShopTest.java': `import org.springframework.context.ApplicationEventPublisher;
      class ShopTest {
        @org.mockito.Mock ApplicationEventPublisher mocked;
        @Mock ApplicationEventPublisher events;
        ApplicationEventPublisher real;
        void run() {
          events.publishEvent(new Baked());
          mocked.publishEvent(new Baked());
          real.publishEvent(new Baked()); // => any, baked
        }
      }`,
    'Till.kt': `import org.springframework.context.ApplicationEventPublisher
      import org.springframework.context.event.EventListener
      class Opened
      class Till(private val events: ApplicationEventPublisher) {
        @EventListener(Opened::class) fun opened() {}
        fun run() = events.publishEvent(Opened()) // => opened
      }`,
  }));

test('a MyBatis method reaches the statement of its namespace', async () => {
  const { graph, problems } = await check({
    'src/shop/CrateDao.java': `package shop;
      class Crate {}
      interface CrateDao {
        Crate find(long id); // => select-find
        int missing();
      }
      interface BoxDao { Crate find(long id); }
      class Old { int run(org.apache.ibatis.session.SqlSession session) {
        return session.update("shop.CrateDao.empty"); // => update-empty
      } }`,
    'src/CrateDao.xml': `<?xml version="1.0"?>
      <!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mybatis-3-mapper.dtd">
      <mapper namespace="shop.CrateDao">
        <sql id="columns">id</sql>
        <!-- <select id="missing">select 1</select> -->
        <select id="find"
          resultType="shop.Crate">select <include refid="columns"/></select>
        <update id="empty">update crate</update>
      </mapper>`,
    'src/Broken.xml': '<mapper namespace="shop.BoxDao"><select id="find"></mapper>',
  });
  const others = graph.edges.filter(({ src }) => src.endsWith('select-find'));
  expect(others.map(({ type, dst, properties }) => `${properties.line} ${type} ${dst}`)).toEqual([
    '7 USES_TYPE shop.Crate',
    '7 REFERENCES src/CrateDao.xml::sql-columns',
  ]);
  expect(problems).toEqual([{ path: 'src/Broken.xml', reason: expect.stringContaining('not a valid MyBatis mapper') }]);
});
