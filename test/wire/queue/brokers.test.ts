import { expect, test } from 'vitest';
import { checkReach } from '../support.ts';

const java = (name, imports, body) => ({
  [`src/main/java/app/${name}.java`]: `package app;\n${imports.map((each) => `import ${each};`).join(' ')}\n${body}`,
});

test('Kafka joins every language by topic or pattern', async () => {
  await checkReach({
    go: {
      'go.mod': 'module shop\n',
      'main.go': `package main
import ("github.com/IBM/sarama"; "github.com/segmentio/kafka-go"; ck "github.com/confluentinc/confluent-kafka-go/v2/kafka")
const Orders = "orders"
func a(p sarama.AsyncProducer, s sarama.SyncProducer) {
  msg := sarama.ProducerMessage{Topic: Orders}
  p.Input() <- &msg // @reaches net, kt, js
  s.SendMessage(&sarama.ProducerMessage{Topic: "audit.login"}) // @reaches audit, spring
}
func b(p sarama.AsyncProducer, c *ck.Producer) {
  p.Input() <- &sarama.ProducerMessage{Topic: "mail"} // @reaches py, rust
  topic := "stock"
  c.Produce(&ck.Message{TopicPartition: ck.TopicPartition{Topic: &topic}}, nil) // @reaches reader, group
}
type Out struct{ w *kafka.Writer }
func NewOut(topic string) *Out { return &Out{w: &kafka.Writer{Topic: topic}} }
func (o *Out) Send(b []byte) { o.w.WriteMessages(nil, kafka.Message{Value: b}) }
func c() {
  mail, stock := NewOut("mail"), NewOut("stock")
  mail.Send(nil) // @reaches py, rust
  stock.Send(nil) // @reaches reader, group
}
func d(g sarama.ConsumerGroup) {
  kafka.NewReader(kafka.ReaderConfig{Topic: "stock", GroupID: "orders"}) // @handler reader
  g.Consume(nil, []string{"stock"}, &H{})
}
type H struct{}
func (h *H) ConsumeClaim(s sarama.ConsumerGroupSession, c sarama.ConsumerGroupClaim) error { return nil } // @handler group`,
    },
    others: {
      'C.cs': `using Confluent.Kafka;
class C { IConsumer<string, string> _c; IProducer<string, string> _p;
  void Run() { _c.Subscribe("orders"); } // @handler net
  void Out() { _p.ProduceAsync("mail", null); } } // @reaches py, rust`,
      'main.kt': `import org.apache.kafka.clients.consumer.KafkaConsumer
fun main() { KafkaConsumer<String, String>(null).apply {
  subscribe(listOf("orders")) } } // @handler kt`,
      'w.py': `from kafka import KafkaConsumer, KafkaProducer
import socket
c = KafkaConsumer("mail", group_id="orders") # @handler py
KafkaProducer().send("stock", b"") # @reaches reader, group
def other(sock): sock.send("stock")`,
      'Cargo.toml': '[package]\nname = "r"\n[dependencies]\nrdkafka = "1"',
      'src/main.rs': `use rdkafka::{consumer::StreamConsumer, producer::FutureRecord};
fn run(c: StreamConsumer) { c.subscribe(&["mail"]); } // @handler rust
fn out() { FutureRecord::to("stock"); } // @reaches reader, group`,
      'k.js': `const { Kafka } = require('kafkajs');
const kafka = new Kafka({});
async function a() { const c = kafka.consumer({});
  await c.subscribe({ topics: ['orders'] });
  await c.run({ eachMessage: async () => log() }); } // @handler js
async function b() { const c = kafka.consumer({});
  await c.subscribe({ topic: /^audit\\./ });
  await c.run({ eachMessage: audit }); }
function audit() {} // @handler audit`,
      ...java(
        'L',
        [
          'org.springframework.kafka.annotation.*',
          'org.springframework.kafka.core.KafkaTemplate',
          'org.apache.kafka.clients.producer.*',
        ],
        `class L { KafkaTemplate<String, String> t; Producer<String, String> p;
  @KafkaListener(topicPattern = "audit.*") void on(String m) { // @handler spring
    t.send("mail", m); // @reaches py, rust
    p.send(new ProducerRecord<>("stock", m)); } } // @reaches reader, group`,
      ),
    },
  });
});

test('each side takes its topic from its own manifests or configuration', async () => {
  await checkReach({
    uploads: {
      'jobs.py': `import os, kafka
kafka.KafkaProducer().send(os.environ["TOPIC"]) # @reaches scans`,
      'compose.yaml': 'services:\n  uploads:\n    image: shop/uploads\n    environment: { TOPIC: scans }\n',
    },
    media: {
      'go.mod': 'module media\n',
      'config/config.yaml': 'topics:\n  scan: { name: scans }\n  resize: { name: sizes }\n',
      'main.go': `package main
import "github.com/segmentio/kafka-go"
type Topic struct {
  Name string \`mapstructure:"name"\`
}
type Topics struct {
  Scan Topic \`mapstructure:"scan"\`
  Resize Topic \`mapstructure:"resize"\`
}
type Config struct {
  Topics Topics \`mapstructure:"topics"\`
}
func run(cfg *Config) {
  kafka.NewReader(kafka.ReaderConfig{Topic: cfg.Topics.Scan.Name}) // @handler scans
  kafka.NewReader(kafka.ReaderConfig{Topic: cfg.Topics.Resize.Name})
}`,
    },
  });
});

test('RabbitMQ routes through exchanges, wherever they are bound', async () => {
  await checkReach({
    node: {
      'a.js': `const amqp = require('amqplib/callback_api');
amqp.connect('', (e, conn) => conn.createChannel((e, channel) => {
  channel.assertExchange('logs', 'fanout');
  channel.publish('logs', 'any', b); // @reaches logs, goLogs, springLogs
  channel.publish('shop', 'order.paid', b); // @reaches paid, ledger, net
  channel.publish('shop', \`order.\${x}\`, b); // @reaches ledger
  channel.publish('other', 'order.paid', b);
  channel.sendToQueue('work', b); // @reaches work
  channel.assertQueue('', {}, (e, q) => {
    channel.bindQueue(q.queue, 'logs', '');
    channel.consume(q.queue, () => {}); }); // @handler logs
}));`,
      'b.ts': `import amqp from 'amqplib';
class Bus { ch: any;
  async on(key: string, handle: (m: unknown) => void) {
    const q = await this.ch.assertQueue('', { exclusive: true });
    await this.ch.bindQueue(q.queue, 'shop', key);
    this.ch.consume(q.queue, (m) => handle(JSON.parse(m))); } }
const bus = new Bus();
bus.on('order.paid', paid);
bus.on('user.made', made);
function paid() {} // @handler paid
function made() {} // @handler made`,
    },
    go: {
      'go.mod': 'module g\n',
      'm.go': `package main
import amqp "github.com/rabbitmq/amqp091-go"
func run(ch *amqp.Channel) {
  q, _ := ch.QueueDeclare("", false, false, true, false, nil)
  ch.QueueBind(q.Name, "", "logs", false, nil)
  ch.Consume(q.Name, "", true, false, false, false, nil) // @handler goLogs
  ch.PublishWithContext(nil, "shop", "user.made", false, false, amqp.Publishing{}) // @reaches made, aio
}`,
    },
    jvm: java(
      'R',
      [
        'org.springframework.amqp.core.*',
        'org.springframework.amqp.rabbit.core.RabbitTemplate',
        'org.springframework.context.annotation.Bean',
        ...['RabbitListener', 'QueueBinding', 'Exchange'].map(
          (name) => `org.springframework.amqp.rabbit.annotation.${name}`,
        ),
        'org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer',
        'org.springframework.amqp.rabbit.listener.adapter.MessageListenerAdapter',
      ],
      `class R { RabbitTemplate t; Worker worker;
  @Bean Queue ledger() { return QueueBuilder.durable("ledger").build(); }
  @Bean Queue spare() { return new Queue("spare"); }
  @Bean TopicExchange shop() { return new TopicExchange("shop"); }
  @Bean Binding b(Queue ledger, TopicExchange e) { return BindingBuilder.bind(ledger).to(e).with("order.#"); }
  @RabbitListener(queues = "#{ledger.name}") void book(String m) { // @handler ledger
    t.convertAndSend("work", m); // @reaches work
    t.convertAndSend("shop", "user.made", m, x -> x); } // @reaches made, aio
  @RabbitListener(queues = "spare") void spare(String m) {}
  @RabbitListener(bindings = @QueueBinding(value = @org.springframework.amqp.rabbit.annotation.Queue, exchange = @Exchange("logs")))
  void logs(String m) {} // @handler springLogs
  @Bean Object c() { SimpleMessageListenerContainer c = new SimpleMessageListenerContainer();
    c.setQueueNames("work"); c.setMessageListener(new MessageListenerAdapter(worker)); return c; } }
class Worker {
  void handleMessage(String m) {} } // @handler work`,
    ),
    rest: {
      'N.cs': `using RabbitMQ.Client; using RabbitMQ.Client.Events;
class N { void Run(IModel model) {
  var name = model.QueueDeclare().QueueName;
  model.QueueBind(queue: name, exchange: "shop", routingKey: "order.paid");
  var consumer = new EventingBasicConsumer(model);
  consumer.Received += Take;
  model.BasicConsume(queue: name, autoAck: true, consumer: consumer);
  model.BasicPublish(exchange: string.Empty, routingKey: "work", body: null); } // @reaches work
  void Take(object s, object e) {} } // @handler net`,
      'a.py': `import aio_pika
async def take(m): pass # @handler aio
async def run():
    channel = await (await aio_pika.connect_robust("")).channel()
    shop = await channel.declare_exchange("shop", aio_pika.ExchangeType.TOPIC)
    queue = await channel.declare_queue("users")
    await queue.bind(shop, routing_key="user.*")
    await queue.consume(take)
    await channel.default_exchange.publish(m, routing_key="work") # @reaches work`,
    },
  });
});

test("wildcard imports show a library, and an enum's value names a queue", async () => {
  await checkReach({
    app: {
      ...java(
        'L',
        ['org.springframework.amqp.rabbit.annotation.*'],
        `class L {
  @RabbitListener(queues = "mail") void on(String m) {} } // @handler mail`,
      ),
      'w.py': `import enum, pika
class Queue(enum.Enum):
    MAIL = "mail"
def send(channel): channel.basic_publish("", Queue.MAIL.value, b"") # @reaches mail`,
    },
  });
});

test('NATS follows subjects through subclasses, and no other broker hears them', async () => {
  await checkReach({
    app: {
      'bus.ts': `import { Stan } from 'node-nats-streaming';
export enum Subjects { Made = 'ticket.made', Gone = 'ticket.gone' }
export abstract class Publisher { abstract subject: Subjects;
  constructor(protected client: Stan) {}
  publish(data: unknown) { return new Promise((resolve) => this.client.publish(this.subject, '', () => resolve(1))); } }
export abstract class Listener { abstract subject: Subjects; abstract onMessage(data: unknown): void;
  constructor(protected client: Stan) {}
  listen() { const s = this.client.subscribe(this.subject, 'group'); s.on('message', (m) => { this.onMessage(m); }); } }`,
      'use.ts': `import { Listener, Publisher, Subjects } from './bus';
class Made extends Publisher { readonly subject = Subjects.Made; }
class Gone extends Publisher { subject: Subjects.Gone = Subjects.Gone; }
class OnMade extends Listener { subject = Subjects.Made;
  onMessage() {} } // @handler made
export function run(client) {
  new OnMade(client).listen();
  new Made(client).publish(1); // @reaches made, all
  new Gone(client).publish(1); } // @reaches all`,
      'shared.ts': `import { Listener, Publisher, Subjects } from '@shop/common'; import * as other from '@other/common';
class Paid extends Publisher { subject = Subjects.Paid; }
class OnPaid extends Listener { subject = Subjects.Paid;
  onMessage() {} } // @handler paid
class Elsewhere extends other.Listener { subject = other.Subjects.Paid; onMessage() {} }
new Paid(client).publish(1); // @reaches paid`,
      'go.mod': 'module g\n',
      'm.go': `package main
import "github.com/nats-io/nats.go"
func all(m *nats.Msg) {} // @handler all
func run(nc *nats.Conn) {
  nc.QueueSubscribe("ticket.>", "g", all)
  nc.Publish("ticket", nil)
  nc.Publish("ticket.a.b", nil) // @reaches all
}`,
      'r.py': `import redis
r = redis.Redis()
r.publish("ticket.made", "") # @reaches glob
r.rpush("votes", "") # @reaches votes
r.xadd("votes", {}) # @reaches stream`,
      'r.js': `const Redis = require('ioredis'); const sub = new Redis();
sub.psubscribe('ticket.*');
sub.on('pmessage', () => log()); // @handler glob
sub.xreadgroup('GROUP', 'g', 'c', 'STREAMS', 'votes', '>'); // @handler stream`,
      'W.cs': `using StackExchange.Redis;
class W { void Run(IDatabase db) { db.ListLeftPopAsync("votes"); } } // @handler votes`,
    },
  });
});

test('cloud queues are reached by name, through the subscriptions that code makes', async () => {
  await checkReach({
    out: {
      'a.ts': `import { SQSClient, SendMessageCommand } from '@aws-sdk/client-sqs';
import { SNS } from 'aws-sdk'; import { PubSub } from '@google-cloud/pubsub'; import { ServiceBusClient } from '@azure/service-bus';
new SQSClient({}).send(new SendMessageCommand({ QueueUrl: 'https://sqs.example.com/1/scans' })); // @reaches scans, spring
new SNS().publish({ TopicArn: 'arn:aws:sns:eu:1:uploads' }); // @reaches scans, spring
new SNS().publish({ TopicArn: 'arn:aws:sns:eu:1:scans' });
new PubSub().topic('photos').publishMessage({}); // @reaches photos
new SNS().publish({ TopicArn: 'arn:aws:sns:eu:1:invoices-prod' }); // @reaches scans, spring
new PubSub().topic('videos').publishMessage({}); // @reaches photos
new PubSub().topic('resize').publishMessage({});
new ServiceBusClient('').createSender('bills').sendMessages({}); // @reaches bills`,
      'go.mod': 'module g\n',
      'm.go': `package main
import ("github.com/aws/aws-sdk-go-v2/aws"; "github.com/aws/aws-sdk-go-v2/service/sqs")
func run(c *sqs.Client) { c.SendMessage(nil, &sqs.SendMessageInput{QueueUrl: aws.String("http://q/1/scans")}) } // @reaches scans, spring`,
      'D.cs': `using Dapr.Client; using Amazon.SQS; using Amazon.SQS.Model;
class D { void Run(DaprClient d, IAmazonSQS q) {
  q.SendMessageAsync(new SendMessageRequest { QueueUrl = "http://q/1/scans" }); // @reaches scans, spring
  d.PublishEventAsync("other", "orders", 1); // @reaches lambda
  d.PublishEventAsync("pubsub", "orders", 1); } } // @reaches dapr`,
    },
    infra: {
      'main.tf': `variable "stage" { default = "prod" }
resource "aws_sns_topic" "t" { name = "invoices-\${var.stage}" }
resource "aws_sqs_queue" "q" { name = "scans" }
resource "aws_sns_topic_subscription" "s" {
  topic_arn = aws_sns_topic.t.arn
  protocol = "sqs"
  endpoint = aws_sqs_queue.q.arn
}
resource "google_pubsub_topic" "v" { name = "videos" }
resource "google_pubsub_subscription" "v" {
  name = "resize"
  topic = google_pubsub_topic.v.id
}`,
    },
    in: {
      'w.py': `import boto3
from google.cloud import pubsub_v1
sqs = boto3.client("sqs")
boto3.client("sns").subscribe(TopicArn="arn:aws:sns:eu:1:uploads", Protocol="sqs", Endpoint="arn:aws:sqs:eu:1:scans")
sqs.receive_message(QueueUrl=sqs.get_queue_url(QueueName="scans")["QueueUrl"]) # @handler scans
client = pubsub_v1.SubscriberClient()
path = client.subscription_path("p", "resize")
client.create_subscription(request={"name": path, "topic": "projects/p/topics/photos"})
def take(m): pass # @handler photos
client.subscribe(path, callback=take)`,
      'Program.cs': `using Dapr;
app.MapPost("/orders", [Topic("other", "orders")] (int order) => order); // @handler lambda`,
      'B.cs': `using Azure.Messaging.ServiceBus; using Dapr;
class B { void Run(ServiceBusClient c) { var p = c.CreateProcessor("bills", "sub"); p.ProcessMessageAsync += Take; }
  void Take(object e) {} // @handler bills
  [Topic("pubsub", "orders")] public void On(int e) {} } // @handler dapr`,
      ...java(
        'S',
        [
          'io.awspring.cloud.sqs.annotation.SqsListener',
          'software.amazon.awssdk.services.sqs.SqsClient',
          'software.amazon.awssdk.services.sqs.model.SendMessageRequest',
        ],
        `class S { @SqsListener("scans") void on(SqsClient c) { // @handler spring
  c.sendMessage(SendMessageRequest.builder().queueUrl("http://q/1/scans").build()); } } // @reaches scans, spring`,
      ),
    },
  });
});

test('frameworks name their destinations in bindings, patterns and jobs', async () => {
  await checkReach({
    a: {
      'src/main/resources/application.yml':
        'spring.cloud.stream.bindings:\n  paid-out-0.destination: payments\n  book-in-1.destination: payments\n',
      ...java(
        'S',
        [
          'org.springframework.cloud.stream.function.StreamBridge',
          'org.springframework.context.annotation.Bean',
          'java.util.function.BiConsumer',
          'org.springframework.jms.core.JmsTemplate',
          'org.springframework.jms.annotation.JmsListener',
        ],
        `class S { StreamBridge bridge; JmsTemplate jms;
  @Bean public BiConsumer<String, String> book() { return (a, b) -> {}; } // @handler book
  @JmsListener(destination = "payments") void on(String m) { // @handler jms
    bridge.send("paid-out-0", m); // @reaches book
    jms.convertAndSend("payments", m); } } // @reaches jms`,
      ),
      'c.ts': `import { ClientProxy } from '@nestjs/microservices'; import { Queue } from 'bullmq';
export class C { constructor(private users: ClientProxy) {}
  run() { this.users.send({ role: 'user', cmd: 'get' }, 1); // @reaches get
    this.users.emit('made', 1); // @reaches made
    new Queue('mail').add('welcome', {}); } } // @reaches mail`,
    },
    b: {
      'c.ts': `import { EventPattern, MessagePattern } from '@nestjs/microservices'; import { Worker } from 'bullmq';
export class C {
  @MessagePattern({ cmd: 'get', role: 'user' }) get() {} // @handler get
  @EventPattern('made') made() {} } // @handler made
new Worker('mail', async () => {}); // @handler mail
new Worker('welcome', async () => {});`,
    },
  });
});

test("a bus picks consumers by the message's class", async () => {
  const bus = `using RabbitMQ.Client; namespace Bus;
public record IntegrationEvent;
public interface IEventBus { void PublishAsync(IntegrationEvent e); }
public interface IIntegrationEventHandler<T> { void Handle(T e); }
public interface IDomainEventHandler<T> { void Handle(T e); }
class Rabbit { IModel channel; }`;
  const { matches } = await checkReach({
    orders: {
      'Bus.cs': bus,
      'O.cs': `using Bus; namespace Orders;
record Paid : IntegrationEvent; record Shipped : IntegrationEvent;
interface IOrderingIntegrationEventService { void AddAndSaveEventAsync(IntegrationEvent e); }
class O(IEventBus bus, IOrderingIntegrationEventService outbox) {
  void Announce(IntegrationEvent e) { bus.PublishAsync(e); }
  void Flush(IntegrationEvent[] all) { foreach (var e in all) bus.PublishAsync(e); }
  void Run() { Announce(new Paid()); // @reaches paid
    } void Save() { var shipped = late ? (IntegrationEvent)new Shipped() : new Paid();
    outbox.AddAndSaveEventAsync(shipped); } } // @reaches shipped, paid`,
    },
    stock: {
      'Bus.cs': bus,
      'S.cs': `using Bus; namespace Stock;
record Paid : IntegrationEvent; record Shipped : IntegrationEvent;
class H : IIntegrationEventHandler<Paid>, IIntegrationEventHandler<Shipped> {
  public void Handle(Paid e) {} // @handler paid
  public void Handle(Shipped e) {} } // @handler shipped
class Own : IDomainEventHandler<Paid> { public void Handle(Paid e) {} }`,
    },
    transit: {
      'T.cs': `using MassTransit;
namespace Contracts { public record Paid; } namespace Legacy { public record Paid; }
class A : IConsumer<Contracts.Paid> { public void Consume(ConsumeContext<Contracts.Paid> c) {} } // @handler transit
class B(IPublishEndpoint endpoint) { void Run() {
  endpoint.Publish(new Legacy.Paid());
  endpoint.Publish<Contracts.Paid>(new { }); } } // @reaches transit`,
    },
  });
  expect(matches.filter(({ request }) => !request.path).map(({ request }) => request.line)).toEqual([6]);
});
