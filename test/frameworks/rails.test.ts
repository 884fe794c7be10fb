import { expect, test } from 'vitest';
import { Programs } from '../../builder/flow/program.ts';
import { addHops } from '../../builder/frameworks/hops/index.ts';
import { check, linkFiles, sitesOf } from '../support/link.ts';

const MODELS = {
  Gemfile: 'gem "rails"',
  'app/models/dated.rb': `module Dated
    extend ActiveSupport::Concern
    included do
      scope :recent, -> { order(:at) } # @def recent
    end
    module ClassMethods
      def era; end # @def era
    end
  end`,
  'app/models/plot.rb': `class Plot < ActiveRecord::Base
    include Dated
    has_many :beds # @def beds
    has_many :crops, through: :beds # @def crops
    belongs_to :owner, polymorphic: true # @def owner
    scope :vacant, -> { recent.where(a: 1) } # @def vacant @calls recent
    enum :soil, { clay: 0 }, prefix: true # @def soil
    before_save :tidy, if: -> { size } # @reads tidy @calls size
    after_commit { tidy } # @calls tidy
    def size; end # @def size
    def tidy; end # @def tidy
  end`,
  'app/models/bed.rb': `class Bed < ActiveRecord::Base
    def plot = super # @def ownPlot @calls plot
    belongs_to :plot # @def plot
    belongs_to :crop # @def crop
    def dig; end # @def dig
  end`,
  'app/models/crop.rb': `class Crop < ActiveRecord::Base
    def reap; end # @def reap
  end`,
};

test('associations, scopes, mailers and factories carry their models', async () => {
  await check({
    ...MODELS,
    'app/models/farm/bed.rb': `class Farm::Bed < ActiveRecord::Base
      belongs_to :crop # @def farmCrop
      def run = crop.reap # @calls farmCrop, farmReap
    end
    class Farm::Crop < ActiveRecord::Base
      def reap; end # @def farmReap
    end`,
    'app/models/raised.rb': 'class Raised < Bed\n  def lift; end\nend',
    'app/mailers/plot_mailer.rb': `class PlotMailer < ActionMailer::Base
      def welcome = Plot.first # @def welcome
    end`,
    'app/run.rb': `def run(id)
      plot = Plot.where(a: 1).vacant.recent.first # @calls vacant, recent
      plot.beds.each { |bed| bed.dig } # @calls beds, dig
      plot.crops.order(:a).map(&:reap) # @calls crops, reap
      plot.beds.create!.build_crop.reap # @calls beds, crop, reap
      plot.owner.dig # @calls owner @unresolved
      plot.soil_clay? && Plot.era # @calls soil, era
      Bed.find(id).plot.tidy # @calls ownPlot, tidy
      Bed.take.lift # @unresolved
      Bed.first(2).dig # @calls none
      Bed.pluck(:a).first.dig # @calls none
      PlotMailer.with(a: 1).welcome.tidy # @calls welcome
    end`,
    'spec/factories.rb': 'FactoryBot.define { factory(:patch, class: "Bed") { factory(:wet) {} } }',
    'test/fixtures/crops.yml': 'corn: {}',
    'spec/bed_spec.rb': `RSpec.describe Bed do
      it("a") { create(:wet).dig } # @calls dig
      it("b") { create(:bed).dig } # @calls none
      it("c") { crops(:corn).reap } # @calls reap
    end`,
  });
});

test('views have their controller, their helpers and their locals, and jobs are hops', async () => {
  const linked = await linkFiles({
    ...MODELS,
    'app/controllers/plots_controller.rb': `class PlotsController < ActionController::Base
      helper_method :viewer
      def show = @plot = Plot.find(1)
      def update = render(:show) && WaterJob.set(wait: 1).perform_later
      private def viewer = Crop.first
    end`,
    'app/jobs/water_job.rb': 'class WaterJob < ActiveJob::Base\n  def perform; end\nend',
    'app/helpers/plots_helper.rb': 'module PlotsHelper\n  def crop; end\n  def badge = viewer.reap\nend',
    'app/views/plots/show.html.erb': `<h1><%= badge -%></h1><%# crop %><%% crop %>
      <%= form_with do |f| %><%= render "crop", crop: viewer %><% end %>
      <%= render @plot.beds %><%= render "lost" %>`,
    'app/views/plots/_crop.html.erb': '<%= crop.reap %>\n<%= @plot.tidy %>',
    'app/views/beds/_bed.html.erb': '<%= bed.dig %>',
  });
  addHops(linked, linked.tree, new Programs(linked));
  const lines = (type) =>
    sitesOf(linked.graph, type)
      .filter(({ site, target }) => !site.includes('models') && !target.startsWith('external'))
      .map(({ site, name }) => `${site.replace(/.*\//, '')} ${name}`)
      .sort();
  expect(lines('CALLS')).toEqual([
    '_bed.html.erb:1 dig',
    '_crop.html.erb:1 reap',
    '_crop.html.erb:2 tidy',
    'plots_helper.rb:3 reap',
    'plots_helper.rb:3 viewer',
    'show.html.erb:1 badge',
    'show.html.erb:2 viewer',
    'show.html.erb:3 beds',
  ]);
  expect(lines('RENDERS')).toEqual([
    'plots_controller.rb:3 show.html.erb',
    'plots_controller.rb:4 show.html.erb',
    'show.html.erb:2 _crop.html.erb',
    'show.html.erb:3 _bed.html.erb',
    'show.html.erb:3 lost',
  ]);
  expect(lines('ENQUEUES')).toEqual(['plots_controller.rb:4 perform']);
});

test("an action runs its controller's filters, and a controller's test runs the action", async () => {
  const linked = await linkFiles({
    Gemfile: 'gem "rails"',
    'config/routes.rb': 'Rails.application.routes.draw { resources :plots }',
    'app/controllers/base_controller.rb': `class BaseController < ActionController::Base
      include Counted
      before_action :sign_in
      def sign_in; end
    end
    module Counted
      extend ActiveSupport::Concern
      included { after_action :count, except: :index }
      def count; end
    end`,
    'app/controllers/plots_controller.rb': `class PlotsController < BaseController
      skip_before_action :sign_in, only: %i[index]
      before_action :find, only: :show
      before_action :find, only: :edit
      def index; end
      def show; end
      def edit; end
      def find; end
    end`,
    'test/plots_controller_test.rb': `class PlotsControllerTest < ActionController::TestCase
      context("a") { should("b") { get :show } }
      test("c") { get "/plots" }
    end`,
    'spec/plots_spec.rb': 'RSpec.describe(PlotsController) { describe("a") { it("b") { post :edit } } }',
    'spec/cache_spec.rb': 'RSpec.describe("cache") { it("b") { get :edit } }',
  });
  addHops(linked, linked.tree, new Programs(linked));
  const lines = (type) => sitesOf(linked.graph, type).map(({ site, name }) => `${site.replace(/.*\//, '')} ${name}`);
  expect(lines('NOTIFIES').sort()).toEqual(
    ['6 count', '6 sign_in', '7 count', '7 find', '7 sign_in'].map((end) => `plots_controller.rb:${end}`),
  );
  expect(lines('SENDS').sort()).toEqual(['plots_controller_test.rb:2 show', 'plots_spec.rb:1 edit']);
});
