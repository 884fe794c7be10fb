# The API, in Python. The worker, in a folder of its own, is a second service.
- message: Serve the products
  hoursAgo: 1000
  files:
    pyproject.toml: |
      [project]
      name = "shop-api"
      version = "1.0.0"
      dependencies = ["fastapi", "grpcio", "kafka-python"]
    Dockerfile: |
      FROM python:3.13-slim
      COPY . .
      RUN pip install .
      CMD ["fastapi", "run", "shop/main.py"]
    shop/__init__.py: ""
    shop/catalogue.py: |
      from fastapi import APIRouter

      router = APIRouter(prefix="/products")
      PRICES = {"kettle": 3499, "teapot": 1850}


      def price_of(product_id: str) -> int:
          """The price in cents, before tax."""
          return PRICES[product_id]


      @router.get("")
      def list_products():
          return [get_product(product_id) for product_id in PRICES]


      @router.get("/{product_id}")
      def get_product(product_id: str):
          return {"id": product_id, "cents": price_of(product_id)}
- message: Take orders
  hoursAgo: 520
  files:
    shop/main.py: |
      from fastapi import FastAPI

      from shop import catalogue, orders

      app = FastAPI()
      app.include_router(catalogue.router, prefix="/api")
      app.include_router(orders.router, prefix="/api")
    shop/pricing.py: |
      from shop.catalogue import price_of


      def subtotal(lines: list[dict]) -> int:
          return sum(price_of(line["id"]) * line["quantity"] for line in lines)


      def order_total(lines: list[dict]) -> int:
          return subtotal(lines) * 120 // 100
    shop/stock.py: |
      import os

      import grpc
      import stock_pb2
      import stock_pb2_grpc

      stock = stock_pb2_grpc.StockStub(grpc.insecure_channel(os.environ["STOCK_ADDRESS"]))


      def reserve(line: dict) -> None:
          stock.Reserve(stock_pb2.ReserveRequest(product_id=line["id"], quantity=line["quantity"]))
    shop/orders.py: |
      import json

      from fastapi import APIRouter
      from kafka import KafkaProducer

      from shop.pricing import order_total
      from shop.stock import reserve

      router = APIRouter(prefix="/orders")
      events = KafkaProducer(bootstrap_servers="kafka:9092")
      ORDERS: list[list[dict]] = []


      @router.post("")
      def place_order(lines: list[dict]):
          for line in lines:
              reserve(line)
          ORDERS.append(lines)
          order = {"id": len(ORDERS) - 1, "total": order_total(lines)}
          events.send("orders.placed", json.dumps(order).encode())
          return order


      @router.get("/{order_id}")
      def get_order(order_id: int):
          return {"id": order_id, "total": order_total(ORDERS[order_id])}
- message: Send receipts from a worker
  hoursAgo: 200
  files:
    worker/Dockerfile: |
      FROM python:3.13-slim
      RUN pip install httpx kafka-python
      COPY receipts.py .
      CMD ["python", "receipts.py"]
    worker/receipts.py: |
      import json

      import httpx
      from kafka import KafkaConsumer


      def send_receipt(order: dict) -> None:
          text = f"Thank you. You paid {order['total'] / 100:.2f}."
          httpx.post("https://mail.example.com/v1/send", json={"order": order["id"], "text": text})


      def send_receipts() -> None:
          for message in KafkaConsumer("orders.placed", bootstrap_servers="kafka:9092"):
              send_receipt(json.loads(message.value))


      if __name__ == "__main__":
          send_receipts()
- message: Refund an order
  hoursAgo: 96
  append:
    shop/orders.py: |

      @router.post("/{order_id}/refund")
      def refund_order(order_id: int):
          return {"refunded": order_total(ORDERS[order_id])}
- message: Round tax to the nearest cent
  hoursAgo: 27
  files:
    shop/pricing.py: |
      from shop.catalogue import price_of

      TAX_RATE = 0.2


      def subtotal(lines: list[dict]) -> int:
          return sum(price_of(line["id"]) * line["quantity"] for line in lines)


      def tax_on(cents: int) -> int:
          return round(cents * TAX_RATE)


      def order_total(lines: list[dict]) -> int:
          """What the shopper pays, in cents: the lines and the tax on them."""
          if not lines:
              raise ValueError("An order needs at least one line")
          net = subtotal(lines)
          return net + tax_on(net)
    tests/test_pricing.py: |
      from shop.pricing import order_total


      def test_tax_is_rounded():
          assert order_total([{"id": "kettle", "quantity": 1}]) == 4199
- message: Export the orders for accounting
  hoursAgo: 3
  append:
    shop/orders.py: |

      @router.get("/export/csv")
      def export_orders():
          return "\n".join(str(order_total(lines)) for lines in ORDERS)
