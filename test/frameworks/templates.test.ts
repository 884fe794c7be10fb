import { describe, expect, test } from 'vitest';
import { check, linkFiles, sitesOf } from '../support/link.ts';

/** Each edge of a type as `file:line → file`, with `?` for a target in the ledger. */
function between({ nodes, edges }, wanted = 'RENDERS') {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const fileOf = (key) => (byKey.get(key).label === 'UnresolvedRef' ? '?' : byKey.get(key).properties.file);
  return edges
    .filter(({ type }) => type === wanted)
    .map(({ src, dst, properties }) => `${fileOf(src)}:${properties.line} → ${fileOf(dst)}`)
    .sort();
}

const withCrlf = (files) => Object.fromEntries(Object.entries(files).map(([p, t]) => [p, t.replaceAll('\n', '\r\n')]));

describe('Angular', () => {
  const files = {
    'parts.ts': `import { Component, Directive, Input, NgModule, Output, Pipe, input, model } from '@angular/core';
export class Loaf {
  weight = 1; // @def weight
  slice() {} // @def slice
}
@Component({ selector: 'app-tag', template: '' })
export class Tag { // @def tag
  @Input('label') text = ''; // @def text
  size = input.required<number>(); // @def size
  open = model(false); // @def open
  @Output() picked: unknown; // @def picked
  shake() {} // @def shake
}
@Component({ selector: 'app-other', template: '' })
export class Other {}
@Pipe({ name: 'grams' })
export class Grams {
  transform(n: number) {} // @def grams
}
@Directive({ selector: '[appGlow]' })
export class Glow {} // @def glow
const SHARED = [Grams, Glow];
@NgModule({ declarations: [...SHARED, Other], exports: [...SHARED] })
export class Shared {}`,
    'shelf.ts': `import { Component } from '@angular/core';
import { Loaf, Shared, Tag } from './parts';
@Component({ selector: 'app-shelf', imports: [Tag, Shared], templateUrl: './shelf.html' })
export class Shelf {
  loaves: Loaf[] = []; // @def loaves
  loaf = 0; // @def loaf
  best(): Loaf { return new Loaf(); } // @def best
}
@Component({
  template: \`<p>\\u00e9
    {{ count(-1) }} <!-- @calls count -->
  </p>\`,
})
export class Inline {
  count(n: number) {} // @def count
}`,
    'shelf.html': `<app-tag #tag label="a" [size]="1" /> <!-- @calls tag @writes size, text -->
<app-tag [(open)]="loaf" (picked)="tag.shake()" /> <!-- @calls shake, tag @writes loaf, open @reads loaf, open, picked -->
<app-other appGlow></app-other> <!-- @calls glow -->
@for (loaf of loaves; track loaf.weight) { <!-- @reads loaves, weight -->
  {{ loaf.weight | grams }} <!-- @calls grams -->
} @empty { {{ loaf }} } <!-- @reads loaf -->
@if (best(); as top) { {{ top.slice() }} } <!-- @calls best, slice -->
<p *ngFor="let each of loaves" (click)="loaf = each.weight"></p> <!-- @reads loaves, weight @writes loaf -->
@let first = loaves[0];
@switch (first?.weight) { @case (loaf) {} } <!-- @reads loaf, weight -->
<ng-template let-best>{{ best.slice() }}</ng-template> <!-- @calls none @unresolved -->
<!-- {{ best() }} @calls none -->`,
  };

  test.each([
    ['LF', files],
    ['CRLF', withCrlf(files)],
  ])('a template uses its component and what that imports, with %s', async (_, given) => {
    expect(between(await check(given))).toEqual(['shelf.ts:3 → shelf.html']);
  });

  test('a broken template is reported, and what precedes the fault is kept', async () => {
    const { graph, problems } = await linkFiles({ ...files, 'shelf.html': '{{ best() }}\n<p></b></p>' });
    expect(problems).toEqual([{ path: 'shelf.html', reason: expect.stringContaining('closing tag "b"') }]);
    expect(between(graph, 'CALLS')).toContain('shelf.html:1 → shelf.ts');
  });
});

describe('Django and Jinja', () => {
  const MODELS = {
    'shop/models.py': `class Loaf:
    def price(self): ...  # @def price
    def oven(self) -> "Oven": ...  # @def oven
class Oven:
    heat = 0  # @def heat
class Cake:
    def price(self): ...  # @def cakePrice`,
  };

  test('a context reaches includes, and only loaded filters count', async () => {
    const graph = await check({
      ...MODELS,
      'shop/templatetags/money.py': `from django import template
from shop.models import Oven
register = template.Library()
@register.filter(name="euros")
def as_euros(n): ...  # @def euros
@register.inclusion_tag("oven.html")
def show_oven():  # @def show
    return {"it": Oven()}`,
      'shop/views.py': `from django.shortcuts import render
from django.template.loader import render_to_string as render_template
from django.views.generic import DetailView
from shop.models import Cake, Loaf
def shelf(request):
    context = {"loaves": [Loaf()]}
    context["cake"] = Cake()
    return render(request, "shelf.html", context)
def mail(name, **context):
    return render_template(f"mail/{name}.txt", context)
def thank():
    mail("thanks", gift=Cake())
    render_template("gone.html")
class LoafPage(DetailView):
    model = Loaf
    template_name = "loaf.html"`,
      'shop/templates/shelf.html': `{% load money %}
{% for loaf in loaves %}
  {{ loaf.oven.heat|euros|default:cake.price }} @calls cakePrice, euros, oven @reads heat
  {% include "row.html" with item=loaf %}
{% endfor %}
{{ loaf.price }} @calls none @open price
{% with cake as sweet %}{% include "row.html" with item=sweet only %}{% endwith %}
{% comment %}{{ cake.price }}{% endcomment %}{# {{ cake.price }} #}{{ "cake.price" }} @calls none
{% show_oven %} @calls show`,
      'shop/templates/row.html': '{{ item.price|euros }} @calls cakePrice, price',
      'shop/templates/oven.html': '{{ it.heat }} @reads heat',
      'shop/templates/loaf.html': '{{ loaf.price }} @calls price\n{% include "loaf.html" %}',
      'shop/templates/mail/thanks.txt': '{{ gift.price }} @calls cakePrice',
    });
    expect(between(graph).map((edge) => edge.replace(/shop\/(?:templates\/)?/g, ''))).toEqual([
      'loaf.html:2 → loaf.html',
      'shelf.html:4 → row.html',
      'shelf.html:7 → row.html',
      'templatetags/money.py:6 → oven.html',
      'views.py:12 → mail/thanks.txt',
      'views.py:13 → ?',
      'views.py:16 → loaf.html',
      'views.py:8 → shelf.html',
    ]);
  });

  test('Jinja calls only what has brackets, and its macros hide the context', () =>
    check({
      ...MODELS,
      'app.py': `from flask import Flask, render_template
from shop.models import Loaf
app = Flask(__name__)
@app.template_filter("euros")
def as_euros(n): ...  # @def euros
def today(): ...  # @def today
app.jinja_env.globals["now"] = today
def page():
    return render_template("page.html", loaf=Loaf())`,
      'templates/page.html': `{{ loaf.price }} @calls none @reads price
{%- set hot = loaf.oven() -%} @calls oven
{{ hot.heat | euros(now()) }} @calls euros, today @reads heat
{% macro row(loaf) %}{{ loaf.price() }}{% endmacro %} @calls none @unresolved`,
    }));
});

test('Go: the dot follows `range`, `with` and `template`', async () => {
  const graph = await check({
    'go.mod': 'module shop\n',
    'main.go': `package main
import ("html/template"; "io")
type Loaf struct {
  Name string // @def name
}
func (l Loaf) Price() int { return 1 } // @def price
type Page struct {
  Name string // @def title
  Loaves []Loaf // @def loaves
}
func euros(n int) string { return "" } // @def euros
var pages = template.Must(template.New("").Funcs(template.FuncMap{"eur": euros}).ParseGlob("views/*.tmpl"))
func show(w io.Writer) {
  pages.ExecuteTemplate(w, "shelf.tmpl", &Page{})
  pages.ExecuteTemplate(w, "one.tmpl", map[string]any{"Name": Loaf{}})
}`,
    'views/shelf.tmpl': `{{ range $i, $loaf := .Loaves }} @reads loaves
{{- .Name }} {{ $loaf.Price | eur }} @reads name @calls euros, price
{{ $.Name }} {{ template "row" . }} @reads title
{{ else }}{{ .Name }} @reads title
{{ end }}{{/* .Loaves */}}{{ printf "}} .Loaves" .Name }} @reads title`,
    'views/row.tmpl': '{{ define "row" }}{{ .Name }}{{ end }} @reads name',
    'views/one.tmpl': '{{ with .Name }}{{ eur .Price }}{{ end }} @calls euros, price @reads none',
    'views/unused.tmpl': '{{ .Name }} @reads none @open Name',
  });
  expect(between(graph)).toEqual([
    'main.go:14 → views/shelf.tmpl',
    'main.go:15 → views/one.tmpl',
    'views/shelf.tmpl:3 → views/row.tmpl',
  ]);
});

test('Thymeleaf: a property is a call of its getter', async () => {
  const graph = await check({
    'src/Loaf.java': `public class Loaf {
  public String getName() { return ""; } // @def name
  public boolean isFresh() { return true; } // @def fresh
  public int weigh(int by) { return 1; } // @def weigh
}`,
    'src/Shop.java': `import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.*;
@Controller class Shop {
  List<Loaf> all;
  @ModelAttribute("best") Loaf best() { return null; }
  @GetMapping("/") String shelf(Model model) { model.addAttribute("loaves", all); return "shelf"; }
  @GetMapping("/raw") @ResponseBody String raw() { return "shelf"; }
}`,
    'templates/shelf.html': `<ul th:replace="~{parts :: head}"></ul>
<li th:if="\${loaf.fresh}" th:each="loaf : \${loaves}"> <!-- @calls fresh -->
  [[\${#strings.trim(loaf.name)}]]</li> <!-- @calls name -->
<p th:text="\${loaf.name}"></p> <!-- @calls none @open getName -->
<form th:object="\${best}"><b th:text="*{weigh(2)} + 'name'"></b></form> <!-- @calls weigh -->`,
    'templates/parts.html': '<p th:fragment="head" th:text="${best.name}"></p> <!-- @calls none -->',
  });
  expect(between(graph)).toEqual([
    'src/Shop.java:8 → templates/shelf.html',
    'templates/shelf.html:1 → templates/parts.html',
  ]);
});

describe('Razor', () => {
  const files = {
    'Web/Shop.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
    'Web/Loaf.cs': `namespace Shop.Models;
public class Loaf {
  public string Name { get; set; } // @def name
  public Loaf[] Others { get; set; } // @def others
  public int Price() => 1; // @def price
}
public class Till { public void Ring(Loaf loaf) {} } // @def ring`,
    'Web/LoafController.cs': `using Microsoft.AspNetCore.Mvc;
public class LoafController : Controller {
  public IActionResult Show() => View(new Shop.Models.Loaf());
  public IActionResult Other() => View("Gone");
}`,
    'Web/Views/_ViewImports.cshtml': '@using Shop.Models\n@inject Till Till',
    'Web/Views/Shared/_Row.cshtml': '<p>row</p>',
    'Web/Views/Loaf/Show.cshtml': `@model Loaf
<p title="@Model.Name">it's me@Model.Price() @@Model.Others</p> <!-- @* @reads name @calls none *@ -->
@foreach (var other in Model.Others) { // @reads others
  <li>if (x) { @other.Price().ToString()</li> // @calls price
  Till.Ring(other); // @calls ring
  @:plain @other.Name @* @reads name *@
}
@if (Model.Name == "}") { <br> } else { <input asp-for="Others"> } @* @reads name, others *@
@Html.DisplayFor(m => m.Name) @* @Model.Price() @reads name @calls none *@
<partial name="_Row" />`,
    'Web/_Imports.razor': '@using Shop.Models\n@using Shop.Parts',
    'Web/Parts/Tag.razor': `@* @def tag *@<b>@Title</b>
@code {
  [Parameter] public string Title { get; set; } // @def title
  [Parameter] public Loaf Item { get; set; } // @def item
}`,
    'Web/Shelf.razor': `@page "/"
<Tag Title="Save" Item="best" /> @* @calls tag *@
<button @onclick="Save">Save</button> @* @reads save *@
<input @bind="best.Name" @onblur="() => Save()" /> @* @calls save *@`,
    'Web/Shelf.razor.cs': `namespace Shop;
public partial class Shelf {
  Models.Loaf best; // @def best
  void Save() {} // @def save
}`,
  };

  test.each([
    ['LF', files],
    ['CRLF', withCrlf(files)],
  ])('views and components are C#, with %s', async (_, given) => {
    const graph = await check(given);
    const used = sitesOf(graph, 'REFERENCES').map(
      ({ site, name }) => `${site.replace('Web/Shelf.razor:', '')} ${name}`,
    );
    expect(new Set(used.filter((use) => /^[24] /.test(use)))).toEqual(
      new Set(['2 Title', '2 Item', '2 best', '4 best', '4 Name']),
    );
    expect(between(graph)).toEqual([
      'Web/LoafController.cs:3 → Web/Views/Loaf/Show.cshtml',
      'Web/LoafController.cs:4 → ?',
      'Web/Views/Loaf/Show.cshtml:10 → Web/Views/Shared/_Row.cshtml',
    ]);
  });

  test('a file that is cut short anywhere is still read', async () => {
    const whole = files['Web/Views/Loaf/Show.cshtml'] + files['Web/Shelf.razor'];
    const cuts = Array.from({ length: whole.length / 7 }, (_, i) => [`Web/Cut${i}.razor`, whole.slice(0, 7 * i)]);
    expect((await linkFiles(Object.fromEntries(cuts))).parsed).toHaveLength(cuts.length);
  });
});
