import { test } from 'vitest';
import { check } from '../support/link.ts';

const withOrder = (usings, body) =>
  check({
    'Order.cs': `namespace App;
public class Order { public void Ship() {} public int Id; public List<Line> Lines; } // @def ship
public class Line { public void Ship() {} } // @def line`,
    'Main.cs': `${usings.map((name) => `using ${name};`).join(' ')}\nnamespace App;\n${body}\n`,
  });

test('extension methods of what a controller inherits, and of a chain of services', () =>
  withOrder(
    ['Microsoft.AspNetCore.Mvc', 'System.Security.Claims'],
    `static class More {
      public static int UserId(this ClaimsPrincipal user) => 0; // @def id
      public static void Paged(this HttpResponse response) {} // @def paged
      public static IServiceCollection AddShop(this IServiceCollection services) => services; // @def shop
    }
    class User { public int UserId() => 0; }
    class Orders : Controller { void M() {
      User.UserId(); // @calls id
      HttpContext.Response.Paged(); // @calls paged
      new ServiceCollection().AddScoped<Order>().AddShop(); // @calls shop
      new ServiceCollection().AddScoped(sp => sp.GetRequiredService<Order>().Ship()); // @calls ship
    } }`,
  ));

test("Entity Framework's queries keep their entity", () =>
  withOrder(
    ['Microsoft.EntityFrameworkCore'],
    `static class More { public static IQueryable<T> Paged<T>(this IQueryable<T> all) => all; } // @def paged
    class Shop : DbContext { async Task M(CancellationToken token) {
      Set<Order>().Include(o => o.Lines).ThenInclude(l => l).AsSplitQuery().Paged(); // @calls paged
      (await Set<Order>().FirstAsync(token)).Ship(); // @calls ship
      Set<Order>().Join(Set<Line>(), o => 1, l => 1, (o, l) => l).First().Ship(); // @calls line
      foreach (var entry in ChangeTracker.Entries<Order>()) entry.Entity.Ship(); // @calls ship
    } }`,
  ));

test('a sequence with a fallback is still the sequence', () =>
  withOrder(
    [],
    `class Main { void M(Order order, IList<Line> lines) {
      (order.Lines ?? []).OrderBy(l => 1).ToList()[0].Ship(); // @calls line
      (lines ?? new List<Line>()).First().Ship(); // @calls line
    } }`,
  ));

test('repositories and mocks', () =>
  withOrder(
    ['Ardalis.Specification', 'Moq', 'NSubstitute'],
    `class Main { async Task M(IRepositoryBase<Order> orders, Specification<Order> all, Specification<Order, Line> lines, Mock<Order> mock) {
      (await orders.FirstOrDefaultAsync(all)).Ship(); // @calls ship
      (await orders.FirstOrDefaultAsync(lines)).Ship(); // @calls line
      mock.Setup(o => o.Ship()); // @calls ship
      Substitute.For<Line>().Received(1).Ship(); // @calls line
    } }`,
  ));

test("a call that the tree's extension may take is not given to an outside type", () =>
  withOrder(
    ['Outside'],
    `static class More {
      public static void Empty(this IGuardClause clause, int n) {}
      public static void Fade(this Element element) {}
    }
    class Main { void M(Button button) {
      Guard.Against.Empty(1); // @unresolved
      button.Fade(); // @unresolved
      button.Click(); // @external Button.Click
      Enum.Parse(typeof(Order), "a"); // @external System.Enum.Parse
      Assert.Empty(1); // @external Assert.Empty
    } }`,
  ));
