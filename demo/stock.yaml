# The warehouse's stock, in Go, served over gRPC.
- message: Reserve stock for an order
  hoursAgo: 600
  tag: v1.0.0
  files:
    Dockerfile: |
      FROM golang:1.25
      COPY . .
      RUN go build -o /stock .
      CMD ["/stock"]
    go.mod: |
      module example.com/shop/stock

      go 1.25

      require google.golang.org/grpc v1.75.0
    proto/stock.proto: |
      syntax = "proto3";

      package shop.stock;

      option go_package = "example.com/shop/stock/stockpb";

      service Stock {
        rpc Reserve(ReserveRequest) returns (ReserveReply);
      }

      message ReserveRequest {
        string product_id = 1;
        int32 quantity = 2;
      }

      message ReserveReply {
        int32 left = 1;
      }
    main.go: |
      package main

      import (
      	"context"
      	"log"
      	"net"

      	"example.com/shop/stock/stockpb"
      	"google.golang.org/grpc"
      )

      type warehouse struct {
      	stockpb.UnimplementedStockServer
      	shelves map[string]int32
      }

      func (w *warehouse) Reserve(_ context.Context, request *stockpb.ReserveRequest) (*stockpb.ReserveReply, error) {
      	w.shelves[request.ProductId] -= request.Quantity
      	return &stockpb.ReserveReply{Left: w.shelves[request.ProductId]}, nil
      }

      func main() {
      	listener, err := net.Listen("tcp", ":50051")
      	if err != nil {
      		log.Fatal(err)
      	}
      	server := grpc.NewServer()
      	stockpb.RegisterStockServer(server, &warehouse{shelves: map[string]int32{"kettle": 12, "teapot": 30}})
      	log.Fatal(server.Serve(listener))
      }
