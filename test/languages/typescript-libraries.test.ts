import { test } from 'vitest';
import { check } from '../support/link.ts';

const PEN = `
export class Pen {
  write() {} // @def write
  cap(): Cap { return new Cap(); } // @def cap
}
export class Cap {
  twist() {} // @def twist
}`;

test("Angular's injection and signals carry the tree's types", () =>
  check({
    'pen.ts': PEN,
    'desk.ts': `
      import { computed, inject, InjectionToken, input, signal, viewChild } from '@angular/core';
      import { TestBed } from '@angular/core/testing';
      import { MAT_DIALOG_DATA } from '@angular/material/dialog';
      import { Router } from '@angular/router';
      import { Pen } from './pen';
      const SPARE = new InjectionToken<Pen>('spare');
      class Desk {
        held = signal<Pen | null>(null); // @def held
        given = input.required<Pen>(); // @def given
        top = computed(() => this.given().cap()); // @def top
        child = viewChild(Pen); // @def child
        run() {
          inject(Pen).write(); // @calls write
          inject(SPARE).write(); // @calls write
          inject(Router).navigate([]); // @external @angular/router.Router.navigate
          inject(MAT_DIALOG_DATA).write(); // @unresolved
          this.held()?.write(); // @calls held, write
          this.held.update((pen) => pen.cap()); // @calls cap
          this.top().twist(); // @calls top, twist
          this.child().write(); // @calls child, write
          TestBed.createComponent(Pen).componentInstance.write(); // @calls write
        }
      }`,
  }));

test('each operator of a pipe gets what the one before it gives', () =>
  check({
    'pen.ts': PEN,
    'flow.ts': `
      import { HttpClient } from '@angular/common/http';
      import { firstValueFrom, of, Subject, switchMap } from 'rxjs';
      import { filter, map, take, tap } from 'rxjs/operators';
      import { mystery } from 'elsewhere';
      import { Pen } from './pen';
      async function run(pens: Subject<Pen>, http: HttpClient) {
        pens.pipe(
          take(1),
          filter((pen) => pen.write()), // @calls write
          map((pen) => pen.cap()), // @calls cap
          tap({ next: (cap) => cap.twist() }), // @calls twist
          switchMap(() => of(new Pen())),
        ).subscribe((pen) => pen.write()); // @calls write
        pens.pipe(mystery()).subscribe((pen) => pen.write()); // @calls none
        (await firstValueFrom(http.get<Pen>('/pen'))).write(); // @calls write
        http.get<Pen>('/pen', { observe: 'response' }).subscribe((got) => got.body.write()); // @calls write
        http.get<Pen>('/pen', { observe: 'events' }).subscribe((got) => got.write()); // @calls none
      }`,
  }));

test("a query's data is what its function, or its selector, returns", () =>
  check({
    'pen.ts': PEN,
    'query.ts': `
      import { infiniteQueryOptions, queryOptions, useInfiniteQuery, useMutation, useQuery } from '@tanstack/react-query';
      import { Pen } from './pen';
      declare function load(): Promise<Pen>;
      const options = () => queryOptions({ queryKey: ['pen'], queryFn: load });
      function run(more: any) {
        const { data } = useQuery({ queryKey: ['pen'], queryFn: () => load() });
        data.write(); // @calls write
        const shared = useQuery(options()), spread = useQuery({ ...options(), enabled: true });
        shared.data.write(); // @calls write
        spread.data.write(); // @calls write
        const picked = useQuery({ queryFn: load, select: (pen: Pen) => pen.cap() });
        picked.data.twist(); // @calls twist
        const hidden = useQuery({ queryFn: load, select: more });
        hidden.data.write(); // @calls none
        const paged = useInfiniteQuery({ ...infiniteQueryOptions({ queryFn: load }) });
        paged.data.pages[0].write(); // @calls write
        const saving = useMutation({ mutationFn: load });
        saving.data.write(); // @calls write
      }`,
  }));

test("stores, repositories, containers and clients hand back the tree's types", () =>
  check({
    'pen.ts': PEN,
    'use.ts': `
      import { NestFactory } from '@nestjs/core';
      import axios from 'axios';
      import { Model } from 'mongoose';
      import { Repository } from 'typeorm';
      import { create } from 'zustand';
      import { Pen } from './pen';
      async function run(rows: Repository<Pen>, documents: Model<Pen>) {
        (await rows.findOne({})).write(); // @calls write
        (await documents.find().limit(1))[0].write(); // @calls write
        (await NestFactory.create(null)).get(Pen).write(); // @calls write
        (await axios.create().get<Pen>('/pen')).data.write(); // @calls write
        axios('/pen'); // @external axios
        const usePen = create<Pen>()(() => new Pen());
        usePen((pen) => pen.cap()).twist(); // @calls cap, twist
        expect(1).not.toBe(2); // @external expect.Matchers.toBe
        expect(1).toBeOdd(); // @unresolved
      }`,
  }));
