import { expect, test } from 'vitest';
import { check, checkReach } from './support.ts';

test("Rails' routes are drawn as its mapper draws them", async () => {
  const sites = await check({
    'config/routes.rb': `Rails.application.routes.draw do
      root "pages#home" # @serves GET /
      concern(:flagged) { resource :flag, only: :create } # @serves POST /plots/{}/flag
      resources :plots, only: [], concerns: :flagged, shallow: true do
        resources :beds, only: %i[index show] # @serves GET /plots/{}/beds, GET /beds/{}
        patch "destroy" # @serves PATCH /plots/{}/destroy
        get :show, on: :member # @serves GET /plots/{}
        scope("old") { get :map, on: :collection } # @serves GET /old/plots/map
      end
      scope "(:locale)", path_names: { new: "neu" } do
        resource :me, path: "ich", except: %i[show edit update destroy] # @serves POST /ich, POST /{}/ich, GET /ich/neu, GET /{}/ich/neu
      end
      %w[about terms].each { |page| get "/#{page}" => "pages#show" } # @serves GET /about, GET /terms
      constraints(subdomain: "a") { match "top(/:span)", to: "a#b", via: :all } # @serves * /top, * /top/{}
      get "feed", to: "a#b", format: true # @serves GET /feed.{}
      namespace(:admin, path: "staff") { draw :admin }
      mount Sidekiq::Web => "/jobs" # @serves * /jobs, * /jobs/{}
      mount Shop::Engine, at: "/shop"
      mount Hooks, at: "/hooks"
      devise_for :users # @serves * /{}
      resources :tools, only: Gem.actions # @serves * /{}
    end`,
    'config/routes/admin.rb': `get "files/*name", to: "files#show" # @serves GET /staff/files/{}`,
    'shop/lib/shop/engine.rb': 'module Shop; class Engine < ::Rails::Engine; end; end',
    'shop/config/routes.rb': `Shop::Engine.routes.draw { get "cart", to: "carts#show" } # @serves GET /shop/cart`,
    'lib/hooks.rb': `class Hooks < Sinatra::Base
      namespace("/v1") { post("/paid/?") { get("/inner") { 1 } } } # @serves POST /hooks/v1/paid
    end`,
    'spec/requests/a_spec.rb': `RSpec.describe "pages" do
      it("a") { get "/about" } # @requests GET /about
      it("b") { get :show }
    end`,
  });
  expect(sites.find(({ path }) => path === '/staff/files/{}').rest).toBe(true);
});

test("Ruby's clients reach the actions that routes name", () =>
  checkReach({
    api: {
      'config/application.rb': 'config.api_only = true',
      'config/routes.rb': `Rails.application.routes.draw do
        namespace(:api) { resources(:tents) { get :free, on: :collection } }
        post "api/tents/pack"
      end`,
      'app/controllers/api/tents_controller.rb': `class API::TentsController < ActionController::API
        def index; end # @handler index
        def show; end # @handler show
        def destroy; end # @handler destroy
        def free; end # @handler free
        def pack; end # @handler pack
      end`,
    },
    web: {
      'client.rb': `class Client
        BASE = ENV.fetch("API_URL", "http://api:3000").freeze
        def conn = @conn ||= Faraday.new(url: "#{BASE}/api") { |f| f.adapter :net_http }
        def fetch(path) = conn.get(path)
        def run(id)
          fetch("tents/free.json") # @reaches free
          fetch("tents/new") # @reaches show
          conn.post { |request| request.url "tents/pack" } # @reaches pack
          uri = URI("#{BASE}/api/tents/#{id}")
          Net::HTTP.start(uri.host, uri.port) do |http|
            http.request(Net::HTTP::Delete.new(uri.request_uri)) # @reaches destroy
            http.get("/api/tents").body.delete("/api/tents/1") # @reaches index
          end
          Net::HTTP.get_response("api", "/api/tents") # @reaches index
          HTTParty.get(File.join(ENV["API_URL"], "api", "tents")) # @reaches index
        end
      end
      class Sender
        def send_to(url, method = :get)
          uri = URI.parse(url)
          http, path = Net::HTTP.new(uri.host), uri.path == "" ? "/" : uri.path
          case method
          when :get then http.get(path)
          when :delete then http.delete(path)
          end
        end
        def show = send_to("http://api:3000/api/tents/1") # @reaches show
        def drop = send_to("http://api:3000/api/tents/1", :delete) # @reaches destroy
      end
      class Party
        include HTTParty
        base_uri "api:3000/api"
        def all = self.class.get("/tents") # @reaches index
      end`,
    },
  }));

test("Ruby's publishes and gRPC calls reach their handlers", () =>
  checkReach({
    shop: {
      'shop.proto': `syntax = "proto3"; package camp.v1; message M {}
        service Tents { rpc GetTent(M) returns (M); }`,
      'run.rb': `require "shop_services_pb"
      class Shop
        def stub = @stub ||= Camp::V1::Tents::Stub.new(ENV["TENTS"], :this_channel_is_insecure)
        def run
          stub.get_tent(Camp::V1::M.new) # @reaches getTent
          channel = Bunny.new.start.create_channel
          channel.topic("shop").publish("{}", routing_key: "order.paid") # @reaches paid
          channel.default_exchange.publish("{}", routing_key: channel.queue("mail").name) # @reaches mail
          Kafka.new(["k"]).deliver_message("{}", topic: "views") # @reaches views
          Aws::SQS::Client.new.send_message(queue_url: "https://sqs.example.com/1/scans") # @reaches scans
          Sidekiq::Client.push("class" => "Billing::Charge", "args" => []) # @reaches charge
          Sweep.set(queue: "low").perform_async # @reaches ownSweep
        end
      end
      class Sweep
        include Sidekiq::Job
        def perform; end # @handler ownSweep
      end`,
    },
    worker: {
      'shop.proto': `syntax = "proto3"; package camp.v1; message M {}
        service Tents { rpc GetTent(M) returns (M); }`,
      'run.rb': `require "shop_services_pb"
      class Server < Camp::V1::Tents::Service
        def get_tent(request, _call); end # @handler getTent
      end
      channel = Bunny.new.create_channel
      channel.queue("ledger").bind(channel.topic("shop"), routing_key: "order.*").subscribe { |*| 1 } # @handler paid
      class Mail
        include Sneakers::Worker
        from_queue "mail"
        def work(message); end # @handler mail
      end
      class Views < Karafka::BaseConsumer
        def consume; end # @handler views
      end
      class App < Karafka::App
        routes.draw { topic(:views) { consumer Views } }
      end
      class Scans
        include Shoryuken::Worker
        shoryuken_options queue: "scans"
        def perform(message, body); end # @handler scans
      end
      module Billing
        class Charge
          include Sidekiq::Job
          def perform; end # @handler charge
        end
      end
      class Sweep
        include Sidekiq::Job
        def perform; end
      end`,
    },
  }));

test("a test's request follows the helper of a named route", () =>
  check({
    'config/routes.rb': `Rails.application.routes.draw do
      root "pages#home" # @serves GET /
      get "top(/:span)", to: "a#b", as: :best # @serves GET /top, GET /top/{}
      namespace :admin do
        resources :plots, only: :edit, shallow: true do # @serves GET /admin/plots/{}/edit
          resources :beds, only: %i[new show] # @serves GET /admin/plots/{}/beds/new, GET /admin/beds/{}
          post :dig, on: :member # @serves POST /admin/plots/{}/dig
        end
      end
      get "/~:name", to: "a#c", as: :user # @serves GET /~{}
      resources :sheep, only: :index # @serves GET /sheep
    end`,
    'test/plots_test.rb': `class PlotsTest < ActionDispatch::IntegrationTest
      test "a" do
        visit root_path # @requests GET /
        get best_url(span: 1) # @requests GET /top
        get edit_admin_plot_path(1) # @requests GET /admin/plots/{}/edit
        get new_admin_plot_bed_path(1) # @requests GET /admin/plots/{}/beds/new
        get admin_bed_path(1) # @requests GET /admin/beds/{}
        post dig_admin_plot_path(1) # @requests POST /admin/plots/{}/dig
        get user_path(1) # @requests GET /~{}
        get sheep_index_path # @requests GET /sheep
        get new_user_session_path # @requests ?
      end
    end`,
  }));
