import { INestApplication, INestApplicationContext, Type } from '@nestjs/common';
export declare class NestFactory {
  static create(...args: any[]): Promise<INestApplication>;
  static createApplicationContext(...args: any[]): Promise<INestApplicationContext>;
}
export declare class ModuleRef { get<T>(token: Type<T>, options?: any): T; resolve<T>(token: Type<T>, ...rest: any[]): Promise<T> }
