export type Type<T> = new (...args: any[]) => T;
export interface INestApplicationContext { get<T>(token: Type<T>, options?: any): T; resolve<T>(token: Type<T>, ...rest: any[]): Promise<T> }
export interface INestApplication extends INestApplicationContext {}
