import { expect, test } from 'vitest';
import { check, checkReach } from '../support.ts';

test("AWS's SDKs", () =>
  check({
    'A.java': `import com.amazonaws.services.sqs.AmazonSQS; import com.amazonaws.services.sqs.model.SendMessageRequest;
import software.amazon.awssdk.services.sqs.SqsClient; import io.awspring.cloud.sqs.operations.SqsTemplate;
class A { void run(AmazonSQS old, SqsClient sqs, SqsTemplate template) {
  String url = old.getQueueUrl("scans").getQueueUrl();
  old.sendMessage(new SendMessageRequest().withQueueUrl(url)); // @requests SQS scans
  old.receiveMessage(url); // @serves SQS scans
  sqs.sendMessage(to -> to.queueUrl("mail").messageBody("hi")); // @requests SQS mail
  template.send(to -> to.queue("bills").payload(1)); } } // @requests SQS bills`,
    'k.kt': `import aws.sdk.kotlin.services.sqs.SqsClient
import aws.sdk.kotlin.services.sqs.model.SendMessageRequest
suspend fun run(sqs: SqsClient) {
  val request = SendMessageRequest { queueUrl = "scans" }
  sqs.sendMessage(request) // @requests SQS scans
  sqs.receiveMessage { queueUrl = "mail" } } // @serves SQS mail`,
    'a.js': `const { PublishCommand } = require('@aws-sdk/client-sns'); const { Consumer } = require('sqs-consumer');
new PublishCommand({ PhoneNumber: '+1555', Message: 'hi' });
Consumer.create({ queueUrl: 'mail', handleMessage: async () => {} }); // @serves SQS mail`,
    'a.py': `import boto3
queue = boto3.resource("sqs").get_queue_by_name(QueueName="scans")
queue.send_messages(Entries=[]) # @requests SQS scans
queue.receive_messages() # @serves SQS scans
boto3.resource("sns").Topic("paid").publish(Message="") # @requests SNS paid`,
    'Cargo.toml': '[package]\nname = "r"\n[dependencies]\naws-sdk-sqs = "1"',
    'src/main.rs': `async fn run(client: &aws_sdk_sqs::Client) {
  client.send_message().queue_url("scans").send().await; } // @requests SQS scans`,
  }));

test("a publish reaches a function's event, by SQS and by EventBridge's rules", async () => {
  const fn = (name, event) => `  ${name}:
    Type: AWS::Serverless::Function
    Properties: { Handler: app.${name}, Environment: { Variables: { QUEUE: !Ref Jobs } }, Events: { A: ${event} } }\n`;
  const rule = (pattern) => `{ Type: EventBridgeRule, Properties: { EventBusName: shop, Pattern: ${pattern} } }`;
  await checkReach({
    sam: {
      'template.yaml': `Transform: AWS::Serverless-2016-10-31\nResources:\n  Jobs: { Type: AWS::SQS::Queue }\n${[
        fn('work', '{ Type: SQS, Properties: { Queue: !GetAtt Jobs.Arn } }'),
        fn('paid', rule('{ source: [orders], detail-type: [Paid, Refunded] }')),
        fn('audit', rule('{ source: [{ prefix: ord }] }')),
      ].join('')}`,
      'app.py': `import boto3, os
def work(event, context): pass # @handler work
def paid(event, context): pass # @handler paid
def audit(event, context): pass # @handler audit
boto3.resource("sqs").Queue(os.environ["QUEUE"]).send_message(MessageBody="") # @reaches work
events = boto3.client("events")
events.put_events(Entries=[{"Source": "orders", "DetailType": "Paid", "EventBusName": "arn:aws:events:eu:1:event-bus/shop"}]) # @reaches paid, audit
events.put_events(Entries=[{"Source": "orders", "DetailType": kind(), "EventBusName": "shop"}]) # @reaches audit
events.put_events(Entries=[{"Source": "orders", "DetailType": "Paid"}]) # @reaches plain`,
    },
    serverless: {
      'serverless.yml': `provider: { name: aws }
functions:
  plain: { handler: app.plain, events: [{ eventBridge: { pattern: { detail-type: [Paid] } } }] }`,
      'app.js': `import { PutEventsCommand } from '@aws-sdk/client-eventbridge';
export function plain() {} // @handler plain
new PutEventsCommand({ Entries: [{ Source: 'orders', DetailType: 'Refunded', EventBusName: 'shop' }] }); // @reaches paid, audit`,
    },
  });
});

test("Pub/Sub's and Service Bus's clients", () =>
  check({
    'a.js': `const { PubSub } = require('@google-cloud/pubsub');
async function run() {
  const [topic] = await new PubSub().createTopic('photos');
  const [subscription] = await topic.createSubscription('resize'); // @serves PUBSUB photos
  subscription.on('message', () => {}); // @serves PUBSUB resize
  await topic.publishMessage({}); } // @requests PUBSUB photos`,
    'go.mod': 'module g\n',
    'm.go': `package main
import ("cloud.google.com/go/pubsub/v2"; "cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"; "github.com/Azure/azure-sdk-for-go/sdk/messaging/azservicebus")
func run(c *pubsub.Client, bus *azservicebus.Client) {
  c.SubscriptionAdminClient.CreateSubscription(nil, &pubsubpb.Subscription{Name: "resize", Topic: "photos"}) // @serves PUBSUB photos
  c.Publisher("photos").Publish(nil, &pubsub.Message{}) // @requests PUBSUB photos
  c.Subscriber("resize").Receive(nil, func() {}) // @serves PUBSUB resize
  sender, _ := bus.NewSender("bills", nil)
  sender.SendMessage(nil, nil, nil) // @requests SERVICEBUS bills
}`,
    'A.java': `import com.google.cloud.pubsub.v1.Publisher; import com.google.cloud.pubsub.v1.Subscriber;
import com.google.pubsub.v1.*; import com.microsoft.azure.functions.annotation.ServiceBusQueueTrigger;
import com.azure.messaging.servicebus.ServiceBusClientBuilder;
class A { void run(Object receiver) {
  Publisher.newBuilder(TopicName.of("p", "photos")).build().publish(null); // @requests PUBSUB photos
  Subscriber.newBuilder(ProjectSubscriptionName.of("p", "resize"), receiver); // @serves PUBSUB resize
  new ServiceBusClientBuilder().sender().queueName("bills").buildClient().sendMessage(null); // @requests SERVICEBUS bills
  new ServiceBusClientBuilder().processor().topicName("paid").subscriptionName("s"); } // @serves SERVICEBUS paid
  void bill(@ServiceBusQueueTrigger(name = "m", queueName = "bills") String m) {} } // @serves SERVICEBUS bills`,
    'A.cs': `using Azure.Messaging.ServiceBus; using Microsoft.Azure.Functions.Worker; using Google.Cloud.PubSub.V1;
class A { async void Run(string name) {
  var client = new ServiceBusClient("");
  client.CreateReceiver(Lookup()); // @serves ?
  var publisher = await PublisherClient.CreateAsync(TopicName.FromProjectTopic("p", "photos"));
  await publisher.PublishAsync("hi"); } // @requests PUBSUB photos
  void Bill([ServiceBusTrigger("bills", Connection = "c")] string message) {} // @serves SERVICEBUS bills
  void Pay([ServiceBusTrigger("%Topic%", "s")] string message) {} } // @serves SERVICEBUS \${Topic}`,
    'a.py': `from azure.servicebus import ServiceBusClient
with ServiceBusClient.from_connection_string("") as client:
    with client.get_queue_sender(queue_name="bills") as sender:
        sender.send_messages(1) # @requests SERVICEBUS bills
    client.get_subscription_receiver(topic_name="paid", subscription_name="s") # @serves SERVICEBUS paid`,
  }));

test('JetStream, MQTT, Redis, franz-go and lapin', () =>
  check({
    'go.mod': 'module g\n',
    'm.go': `package main
import ("context"; "github.com/nats-io/nats.go/jetstream"; "github.com/twmb/franz-go/pkg/kgo"; "github.com/redis/go-redis/v9"; mqtt "github.com/eclipse/paho.mqtt.golang")
func run(ctx context.Context, js jetstream.JetStream, r *redis.Client, m mqtt.Client) {
  js.Publish(ctx, "events.a", nil) // @requests NATS events.a
  js.CreateOrUpdateConsumer(ctx, "E", jetstream.ConsumerConfig{FilterSubject: "events.*"}) // @serves NATS events.*
  js.CreateOrUpdateConsumer(ctx, "E", jetstream.ConsumerConfig{Durable: "all"}) // @serves ?
  cl, _ := kgo.NewClient(kgo.ConsumeTopics("orders"), kgo.DefaultProduceTopic("mail")) // @serves KAFKA orders
  cl.Produce(ctx, &kgo.Record{Topic: "stock"}, nil) // @requests KAFKA stock
  cl.ProduceSync(ctx, kgo.StringRecord("hi")) // @requests KAFKA mail
  r.Publish(ctx, "news", "hi") // @requests REDIS news
  r.BRPop(ctx, 0, "jobs") // @serves REDIS jobs
  r.XAdd(ctx, &redis.XAddArgs{Stream: "log"}) // @requests REDIS log
  r.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "g", Streams: []string{"log", ">"}}) // @serves REDIS log
  m.Publish("home/door", 0, false, "open") // @requests MQTT home/door
  m.Subscribe("home/+", 0, nil) // @serves MQTT home/+
}`,
    'A.java': `import io.nats.client.*; import io.nats.client.api.*; import redis.clients.jedis.Jedis; import org.eclipse.paho.client.mqttv3.MqttClient;
class A { void run(JetStreamManagement jsm, StreamContext stream, Jedis jedis, MqttClient client) {
  jsm.addStream(StreamConfiguration.builder().name("E").subjects("events.>").build());
  stream.createOrUpdateConsumer(ConsumerConfiguration.builder().build()); // @serves NATS events.>
  jedis.subscribe(new Listener(), "news"); // @serves REDIS news
  jedis.blpop(0, "jobs"); // @serves REDIS jobs
  client.subscribe("home/#", 1); } } // @serves MQTT home/#`,
    'A.cs': `using NATS.Client.JetStream; using NATS.Client.JetStream.Models;
class A { async void Run(INatsJSContext js) {
  var stream = await js.CreateStreamAsync(new StreamConfig("E", subjects: ["events.>"]));
  await stream.CreateOrUpdateConsumerAsync(new ConsumerConfig()); } } // @serves NATS events.>`,
    'a.py': `import paho.mqtt.client as mqtt
def on_connect(client, data, flags, code):
    client.subscribe([("home/+", 0), ("yard/#", 1)]) # @serves MQTT home/+, MQTT yard/#
mqtt.Client().publish("home/door", "open") # @requests MQTT home/door`,
    'r.py': `import redis
r = redis.Redis()
r.pubsub().subscribe("news") # @serves REDIS news
r.xreadgroup("g", "c", {"log": ">"}) # @serves REDIS log
r.blpop(["jobs"], timeout=1) # @serves REDIS jobs`,
    'a.js': `import mqtt from 'mqtt'; import { createClient } from 'redis';
mqtt.connect('').subscribe({ 'home/+': { qos: 1 } }); // @serves MQTT home/+
const client = await createClient().connect();
client.duplicate().subscribe('news', () => {}); // @serves REDIS news
client.xReadGroup('g', 'c', [{ key: 'log', id: '>' }]); // @serves REDIS log`,
    'Cargo.toml': '[package]\nname = "r"\n[dependencies]\nlapin = "2"\nasync-nats = "1"',
    'src/main.rs': `async fn run(channel: lapin::Channel, js: async_nats::jetstream::Context) {
  channel.basic_publish("".into(), "mail".into(), options(), b"", properties()); // @requests RABBITMQ mail
  channel.basic_consume("mail", "tag", options(), table()); // @serves RABBITMQ mail
  js.create_stream(async_nats::jetstream::stream::Config { subjects: vec!["events.>".to_string()], ..Default::default() }).await?
    .create_consumer(Default::default()); } // @serves NATS events.>`,
  }));

test('NServiceBus, Rebus and Wolverine', async () => {
  await checkReach({
    nservicebus: {
      'A.cs': `using NServiceBus; record Order;
class H : IHandleMessages<Order> { public void Handle(Order m, IMessageHandlerContext c) {} } // @handler order
class P { async void Run() { var endpointInstance = await Endpoint.Start(null);
  await endpointInstance.SendLocal(new Order()); } } // @reaches order`,
    },
    rebus: {
      'A.cs': `using Rebus.Handlers; record Order;
class H : IHandleMessages<Order> { public void Handle(Order m) {} } // @handler rebus
class P { void Run(BuiltinHandlerActivator activator, IBus bus) { bus.Subscribe<Order>();
  activator.Bus.Publish(new Order()); // @reaches rebus
  bus.DeferLocal(TimeSpan.Zero, new Order()); } } // @reaches rebus`,
    },
    wolverine: {
      'A.cs': `using Wolverine; using System.Threading.Tasks; record Ping; record Pong;
class PingHandler { public void Handle(Ping m, IMessageContext context) { // @handler ping
  context.RespondToSenderAsync(new Pong()); } } // @reaches pong
class PongHandler { public async Task<Ping> Handle(Pong m) => new Ping(); } // @handler pong @reaches ping`,
    },
  });
});

test("a home-made bus counts where it names a broker's topic after the message's class", async () => {
  const python = (topic, marker) => ({
    'bus.py': `import pika
class EventBus:
    def publish(self, event): self.channel.basic_publish("events", ${topic}, b"")
    def subscribe(self, kind, handler): pass
class Paid: pass
def mail(event): pass # ${marker && '@handler python'}
def run(bus: EventBus):
    bus.subscribe(Paid, mail)
    bus.publish(Paid()) # ${marker}`,
  });
  const all = '@reaches python, java, lambda, kotlin, go';
  await checkReach({
    python: python('type(event).__name__', all),
    fixed: python('"all"', ''),
    java: {
      'A.java': `import com.rabbitmq.client.Channel;
record Paid() {} interface EventHandler<T> { void handle(T e); }
class EventBus { void publish(Object e) { log(e.getClass().getSimpleName()); } <T> void subscribe(Class<T> c, EventHandler<T> h) {} }
class Ship implements EventHandler<Paid> { public void handle(Paid e) {} } // @handler java
class A { void run(EventBus bus) { bus.publish(new Paid()); // ${all}
  bus.subscribe(Paid.class, e -> { // @handler lambda
    log(e); }); } }`,
    },
    kotlin: {
      'a.kt': `import com.rabbitmq.client.Channel
class Paid
class EventBus { fun publish(e: Any) = log(e::class.simpleName) }
interface EventHandler<T> { fun handle(e: T) }
class Ship : EventHandler<Paid> {
  override fun handle(e: Paid) {} // @handler kotlin
}
fun run(bus: EventBus) = bus.publish(Paid()) // ${all}`,
    },
    go: {
      'go.mod': 'module g\n',
      'm.go': `package main
import ("reflect"; "github.com/nats-io/nats.go")
type Paid struct{}
type EventBus struct{ nc *nats.Conn }
func (b *EventBus) Publish(e any) { b.nc.Publish(reflect.TypeOf(e).Name(), nil) }
func (b *EventBus) Subscribe(e any, handle func(any)) {}
func ship(e any) {} // @handler go
func run(bus *EventBus) {
  bus.Subscribe(Paid{}, ship)
  bus.Publish(Paid{}) // ${all}
}`,
    },
  });
});

test('an inline handler lies where it begins', async () => {
  const { matches } = await checkReach({
    app: {
      'a.js': `const channel = await (await require('amqplib').connect('')).createChannel();
channel.sendToQueue('mail', body); // @reaches mail
channel.consume('mail',
  (message) => { // @handler mail
    log(message);
  });`,
    },
  });
  expect(matches[0].routes[0].line).toBe(3);
});
