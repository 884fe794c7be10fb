# What Ruby's own methods give, where that may be an object of the tree. Each body is the shortest code of the same type.
module Kernel
  def clone(*) = self
  def dup = self
  def freeze = self
  def itself = self
  def presence = self

  def tap
    yield self
    self
  end
end

module Singleton
  module ClassMethods
    def instance = new
  end
end
