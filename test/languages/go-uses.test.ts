import { describe, expect, it } from 'vitest';
import { check, unexplained } from '../support/link.ts';

const module = { 'go.mod': 'module example.com/shop\n' };

describe('uses in Go', () => {
  it('tells writes from reads, on every line', () =>
    check({
      ...module,
      'a.go': `package shop
type Cart struct { // @def Cart
  Total int // @def total
  Limit *int // @def limit
  Items []int // @def items
}
var count int // @def count
func (c *Cart) Add(n int) { // @types Cart
  c.Total += n // @writes total @reads none
  c.Total++ // @writes total
  n = c.Total // @reads total @writes none
  c.Total, count = count, 1 // @writes total, count @reads count
  *c.Limit = 1 // @reads limit @writes none
  c.Items[0] = 1 // @reads items @writes none
  for count = range c.Items {} // @writes count @reads items
  count := 1 // @writes none
  count-- // @writes none
}`,
    }));

  it("takes a literal's key for a field or for a value, by the literal's type", () =>
    check({
      ...module,
      'a.go': `package shop
import "github.com/gin-gonic/gin"
type Row struct {
  Kind int // @def field
}
const Kind = 1 // @def constant
const key = "k" // @def key
type Names map[int]string
func f() {
  _ = Row{Kind: 1} // @writes field @reads none
  _ = []*Row{{Kind: Kind}} // @writes field @reads constant
  _ = Names{Kind: "a"} // @reads constant @writes none
  _ = map[int]Names{1: {Kind: "a"}} // @reads constant @writes none
  _ = gin.H{key: 1} // @reads key
  _ = gin.H{Kind: 1} // @reads none @open Kind
  Kind := 2
  _ = Names{Kind: "a"} // @reads none @writes none
  _ = Row{Kind: Kind} // @writes field @reads none
}`,
    }));

  it('binds the fields of a nested struct, and of an error that is taken by its type', () =>
    check({
      ...module,
      'a.go': `package shop
import "errors"
type Config struct {
  Server struct { // @def server
    Port int // @def port
  }
}
type Failure struct {
  Code int // @def code
}
func f(c Config, err error) {
  c.Server.Port = 80 // @reads server @writes port
  if e, ok := errors.AsType[*Failure](err); ok { _ = e.Code } // @reads code
}`,
    }));

  it('explains locals, labels and packages, and leaves the rest as text', async () => {
    const files = {
      ...module,
      'size/size.go': 'package size\nconst Max = 1\ntype Unit int',
      'a.go': `package shop
import "example.com/shop/size"
type Box struct{ size size.Unit }
func f(v any) int {
size:
  for size := range size.Max { _ = size; continue size }
  switch size := v.(type) { case func(size int): size(1) }
  return len("size")
}
func g[size any](_ size) { var size, _ = 1, 2; size++ }`,
    };
    expect(await unexplained(files, 'size')).toEqual(['a.go:2', 'a.go:8']);
  });
});
