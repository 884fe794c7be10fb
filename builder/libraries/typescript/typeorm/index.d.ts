// Conditions, orders and partial entities have the entity's own keys, so each is written as the entity.
export type DeepPartial<T> = T; export type FindOptionsWhere<T> = T; export type FindOptionsOrder<T> = T; export type Relation<T> = T;
export interface FindOneOptions<T> { where?: T | T[]; order?: T; select?: T; relations?: T }
export interface FindManyOptions<T> extends FindOneOptions<T> { skip?: number; take?: number }
export declare class Repository<T> {
  create(entities: T[]): T[]; create(entity?: T): T; merge(into: T, ...changes: T[]): T;
  save(entities: T[], options?: any): Promise<T[]>; save(entity: T, options?: any): Promise<T>;
  insert(entity: T | T[]); update(where: T, changes: T); delete(where: T); softDelete(where: T); restore(where: T);
  find(options?: FindManyOptions<T>): Promise<T[]>; findBy(where: T | T[]): Promise<T[]>;
  findAndCount(options?: FindManyOptions<T>): Promise<[T[], number]>;
  findOne(options: FindOneOptions<T>): Promise<T>; findOneBy(where: T | T[]): Promise<T>;
  findOneOrFail(options: FindOneOptions<T>): Promise<T>; findOneByOrFail(where: T | T[]): Promise<T>;
  count(options?: FindManyOptions<T>): Promise<number>; countBy(where: T | T[]): Promise<number>;
  exists(options?: FindManyOptions<T>): Promise<boolean>; existsBy(where: T | T[]): Promise<boolean>;
  createQueryBuilder(...args: any[]): SelectQueryBuilder<T>;
}
export declare class SelectQueryBuilder<T> {
  where(...args: any[]): this; andWhere(...args: any[]): this; orWhere(...args: any[]): this; orderBy(...args: any[]): this;
  select(...args: any[]): this; leftJoin(...args: any[]): this; leftJoinAndSelect(...args: any[]): this; innerJoin(...args: any[]): this;
  innerJoinAndSelect(...args: any[]): this; skip(count: number): this; take(count: number): this; limit(count: number): this;
  getOne(): Promise<T>; getMany(): Promise<T[]>; getManyAndCount(): Promise<[T[], number]>;
}
export declare class DataSource { getRepository<T>(entity: new () => T): Repository<T> }
export declare class EntityManager { getRepository<T>(entity: new () => T): Repository<T> }
