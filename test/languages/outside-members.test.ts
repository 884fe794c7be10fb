import { expect, test } from 'vitest';
import { check, linkFiles, sitesOf, unexplained } from '../support/link.ts';

const openLines = ({ graph }, name) =>
  sitesOf(graph, 'REFERENCES').flatMap((use) => (use.name === name && use.target === 'unresolved' ? use.site : []));

test("React's own members are explained, and a component's props are found through its type", async () => {
  const files = {
    'card.tsx': `import * as React from 'react';
import * as Kit from 'kit';
export interface Props {
  tone: string; // @def tone
  value: string; displayName: string; name: string;
}
export const Card = (props: Props) => <input aria-name='a' onChange={(e) => e.target.value} />; // @def card
export const Own = () => <my-box onChange={(e) => e.target.value} />;
export const Pane = React.forwardRef<any, React.ComponentPropsWithoutRef<typeof Kit.Pane>>(({ tone }) => tone);
Pane.displayName = Kit.Pane.displayName;
export const a = (props: React.ComponentProps<typeof Card>) => props.tone; // @reads card, tone
export const b = (props: React.HTMLAttributes<HTMLElement> & Props) => props.tone; // @reads tone
export const c = (props: React.HTMLAttributes<HTMLElement> & Kit.Made<Props>) => props.tone;
export const Wrapped = React.memo(React.forwardRef((props: Props) => null));
export const d = <Wrapped tone="a" />; // @writes tone
`,
    'card.stories.tsx': `import type { Meta, StoryObj } from '@storybook/react';
import { screen } from '@testing-library/react';
import { Card } from './card';
const meta = { component: Card } satisfies Meta<typeof Card>;
export const One: StoryObj<typeof Card> = {
  args: { tone: 'a' }, // @writes tone
};
export const Two: StoryObj<typeof meta> = {
  args: { tone: 'a' }, // @writes tone
};
screen.getByRole('button', { name: 'Go' });
`,
  };
  await check(files);
  const linked = await linkFiles(files);
  expect(['value', 'displayName', 'name'].flatMap((name) => openLines(linked, name))).toEqual(['card.tsx:8']);
  const bare = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/\/\/.*/g, '')]));
  for (const name of ['displayName', 'name']) expect(await unexplained(bare, name)).toEqual([]);
  expect([...(await unexplained(bare, 'tone')), ...openLines(linked, 'tone')]).toEqual(['card.tsx:13']);
});

test("in C#, an outside type's member is its own unless the tree has a type of that name", async () => {
  const files = {
    'a/Note.cs': 'namespace Far; public class Note { public string Title; }',
    'b/Use.cs': `using Microsoft.AspNetCore.Mvc;
class Use {
  string A(ProblemDetails problem) => problem.Title;
  string B(Note note) => note.Title;
}`,
  };
  expect([...(await unexplained(files, 'Title')), ...openLines(await linkFiles(files), 'Title')]).toEqual([
    'b/Use.cs:4',
  ]);
});

test("a view's own HTML helper gives its lambda the model", () =>
  check({
    'Helpers.cs': `using System;
using System.Linq.Expressions;
using Microsoft.AspNetCore.Mvc.Rendering;
public class Loaf {
  public string Name { get; set; } // @def name
}
public static class Helpers {
  public static string Block<T, M>(this IHtmlHelper<T> html, Expression<Func<T, M>> field) => ""; // @def block
  public static string Plain(this IHtmlHelper html) => ""; // @def plain
}`,
    'Edit.cshtml': `@model Loaf
@Html.Block(m => m.Name) @* @reads name @calls block *@
@Html.Plain() @* @calls plain *@
`,
  }));

test("a Django model's field does not override itself", async () => {
  const { graph } = await linkFiles({
    'models.py': `from django.db import models
class Base(models.Model):
    name = models.CharField()
    seen = models.DateField()
class Loaf(Base):
    name = models.TextField()
`,
  });
  expect(sitesOf(graph, 'OVERRIDES').map(({ site, target }) => `${site} ${target}`)).toEqual([
    'models.py:6 models.py:3',
  ]);
});
