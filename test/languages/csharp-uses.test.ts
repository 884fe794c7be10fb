import { expect, test } from 'vitest';
import { check, unexplained } from '../support/link.ts';

const MODEL = `namespace App;
public class Box { // @def box
  public int Size { get; set; } // @def size
  public int Count; // @def count
  public Box Inner { get; set; } // @def inner
  public List<Box> Parts { get; } // @def parts
  public event Action Opened; // @def opened
  public const int Max = 1; // @def max
  public static void Open() {} // @def open
  public class Lid {} // @def lid
}
public enum Color { // @def color
  Red, // @def red
}
public record Spot(
  int X); // @def x
public interface IShape { int Area(); } // @def shape
public class TagAttribute(int size) : Attribute {
  public string Note { get; set; } // @def note
}`;
const withModel = (body, usings = '') => ({ 'Model.cs': MODEL, 'Main.cs': `${usings}\nnamespace App;\n${body}\n` });
const inMethod = (body, usings) =>
  check(withModel(`class Main { void M(Box b, Spot s, object o) {\n${body}\n} }`, usings));

test('writes are told from reads', () =>
  inMethod(`
    b.Size = b.Count; // @writes size @reads count
    b.Inner.Size += 1; // @writes size @reads inner
    b.Count++; --b.Size; // @writes count, size @reads none
    b.Parts[0] = b!; // @writes none @reads parts
    int.TryParse("", out b.Count); // @writes count
    Interlocked.Add(ref b.Count, b.Size); // @writes count @reads size
    (b.Size, (b.Count, var z)) = (1, (2, 3)); // @writes size, count @reads none
    b.Opened += Box.Open; // @writes opened @reads box, open
    new Box { Size = 1, Parts = { new() { Count = 2 } } }; // @writes size, count @reads parts
    _ = s with { X = b.Size }; // @writes x @reads size
    new Spot(X: 1); // @writes x`));

test('patterns, nameof and goto read what they name', () =>
  inMethod(`
    _ = b is { Inner.Size: > Box.Max }; // @reads inner, size, box, max
    _ = o is Box { Inner: { Count: 1 } }; // @reads inner, count @types box
    _ = o is Color.Red; // @reads color, red
    _ = nameof(Box.Size) + nameof(Box.Open) + nameof(b.Count); // @reads box, size, open, count
    switch (o) { default:
      goto case Color.Red; } // @reads color, red
    Unknown.Get().Size = 1; // @open Size`));

test('types are used as qualifiers, in aliases and in explicit implementations', () =>
  check(
    withModel(
      `class Main : IShape {
        int IShape.Area() => sizeof(Color); // @types shape, color
        App.Box.Lid lid; // @types box, lid
        object made = new Box.Lid(); // @types box
        [Tag(size: 1, Note = nameof(Box.Size))] int n; // @writes note @reads box, size
      }`,
      'using Boxes = System.Collections.Generic.List<App.Box>; // @types box',
    ),
  ));

test('locals, labels and namespaces are explained, and a comment is not', async () => {
  const source = `using Other.Size;
    namespace App.Size;
    class Main { App.Size.Main self;
      void A<Size>(Size given) where Size : class {}
      void B(int Size) { B(Size: Size + 1); }
      (int Size, int) C() => (Size: 1, 2);
      int D() { Size: goto Size; return new { Size = 1 }.Size; }
      object E() => new TagAttribute(Size: 1);
      // Size
    }`;
  expect(await unexplained({ 'Model.cs': MODEL, 'Main.cs': source }, 'Size')).toEqual(['Main.cs:9']);
});

test("the tree's extension is inferred on what a package returned, unless another method may be meant", async () => {
  const { edges } = await check({
    'Main.cs': `using Vendor;
      static class More {
        public static bool WentWell(this Outcome outcome) => true; // @def well
        public static bool Close(this Outcome outcome) => true;
        public static void Retry(this Outcome outcome) =>
          outcome.Policy().Retry(); // @calls none
      }
      class Door { public void Close() {} }
      class Main { void M(Client client, dynamic any) {
        client.Send().WentWell(); // @calls well
        client.Send().Close(); // @calls none
        client.WentWell(); // @calls none
        any.WentWell(); // @calls none
      } }`,
  });
  const call = edges.find(({ type, dst }) => type === 'CALLS' && dst === 'More.WentWell');
  expect(call.properties).toMatchObject({ _resolved_by: 'inferred-type', _confidence: 'medium' });
});

test("Entity Framework's lambdas are given the entity", () =>
  inMethod(
    `DbContext db = null; EntityTypeBuilder<Box> e = null;
    db.Set<Box>().Include(x => x.Parts).ThenInclude(p => p.Inner).ThenInclude(i => i.Count); // @reads parts, inner, count
    db.Set<Box>().Include(x => x.Inner).Where(x => x.Size > 0).SumAsync(x => x.Count); // @reads inner, size, count
    db.Set<Box>().ExecuteUpdateAsync(u => u.SetProperty(x => x.Size, x => x.Count)); // @reads size, count
    db.Set<Box>().Include(x => x.Parts.Take(1)).ThenInclude(p => p.Parts.OrderBy(q => q.Size)) // @reads parts, size
      .ThenInclude(p => p.Size).Include("Parts").Include(x => x.Inner); // @reads size, inner
    db.Entry(b).Collection(x => x.Parts); // @reads parts
    e.HasIndex(x => new { x.Size, x.Count }); // @reads size, count
    e.HasOne(x => x.Inner).WithMany(x => x.Parts).HasForeignKey(x => x.Size); // @reads inner, parts, size
    e.HasMany(x => x.Parts).WithOne(x => x.Inner).HasForeignKey(x => x.Size); // @reads inner, parts, size
    e.OwnsOne(x => x.Inner, own => own.Property(x => x.Size)); // @reads inner, size`,
    'using Microsoft.EntityFrameworkCore; using Microsoft.EntityFrameworkCore.Metadata.Builders;',
  ));

test('mocks, validators, mappers and assertions are given the type', () =>
  inMethod(
    `var mock = new Mock<Box>(); IMapper mapper = null; Profile profile = null;
    mock.SetupGet(x => x.Size).Returns(1); // @reads size
    mock.VerifySet(x => x.Size = It.Is<Box>(y => y.Count > 0).Count, Times.Once); // @writes size @reads count
    mock.Verify(x => x.Size, Times.Once()); // @reads size
    mock.Setup(x => x.Inner).Callback<Box>(y => y.Count++); // @reads inner @writes count
    Mock.Get(Mock.Of<Box>(x => x.Size == 1)).Setup(x => x.Count); // @reads size, count
    _ = Arg.Is<Box>(x => x.Size > 0); // @reads size
    _ = Assert.Single(b.Parts).Size; // @reads parts, size
    Assert.All(b.Parts, x => x.Count++); // @writes count
    _ = o.ShouldBeOfType<Box>().Parts.ShouldHaveSingleItem().Size; // @reads parts, size
    _ = o.GetType().GetCustomAttributes<TagAttribute>().Any(a => a.Note != null); // @reads note
    _ = mapper.Map<Box>(s).Size; // @reads size
    profile.CreateMap<Spot, Box>().ForMember(d => d.Size, m => m.MapFrom(from => from.X)); // @reads size, x
    } class Rules : AbstractValidator<Box> { Rules() {
    RuleFor(x => x.Inner).NotNull().Must(x => x.Count > 0).When(x => x.Size > 0); // @reads inner, count, size
    }`,
    'using Moq; using NSubstitute; using Xunit; using AutoMapper; using FluentValidation; using Shouldly; using System.Reflection;',
  ));

test("an unreferenced project's namespace hides no type", () =>
  check({
    'Web/Web.csproj': '<Project />',
    'Web/User.cs': 'namespace App.Services; class User {}',
    'Tests/Tests.csproj': '<Project />',
    'Tests/Services.cs': `namespace Shared; class Services { // @def services
      public const int Port = 1; } // @def port`,
    'Tests/Page.cs':
      'using Shared; namespace App.Tests; class Page { int n = Services.Port; } // @reads services, port',
  }));
