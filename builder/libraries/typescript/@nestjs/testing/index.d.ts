import { INestApplication, INestApplicationContext } from '@nestjs/common';
export interface TestingModule extends INestApplicationContext { createNestApplication(...args: any[]): INestApplication }
export declare class TestingModuleBuilder { compile(): Promise<TestingModule> }
export declare class Test { static createTestingModule(metadata: any): TestingModuleBuilder }
