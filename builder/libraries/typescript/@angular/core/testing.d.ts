import { ComponentRef, Type } from '@angular/core';
export declare class ComponentFixture<T> { componentInstance: T; componentRef: ComponentRef<T> }
export declare class TestBed {
  static inject<T>(token: Type<T>, ...rest: any[]): T;
  static createComponent<T>(component: Type<T>): ComponentFixture<T>;
  static runInInjectionContext<T>(run: () => T): T;
  static configureTestingModule(module: any): typeof TestBed;
  static overrideTemplate(component: any, template: string): typeof TestBed;
}
