// A filter and an update have the document's own keys, so each is written as the document.
export type FilterQuery<T> = T; export type QueryFilter<T> = T;
export declare class Document<T> { save(options?: any): Promise<HydratedDocument<T>>; toObject(options?: any): T }
export type HydratedDocument<T> = T & Document<T>;
export declare class Query<R> extends Promise<R> {
  sort(...args: any[]): this; skip(count: number): this; limit(count: number): this; select(...args: any[]): this;
  populate(...args: any[]): this; lean(...args: any[]): this; exec(): Promise<R>;
}
export interface Model<T> {
  new (document?: T): HydratedDocument<T>;
  find(filter?: T, ...rest: any[]): Query<HydratedDocument<T>[]>; findOne(filter?: T, ...rest: any[]): Query<HydratedDocument<T>>;
  findById(id: any, ...rest: any[]): Query<HydratedDocument<T>>;
  findOneAndUpdate(filter: T, changes: T, options?: any): Query<HydratedDocument<T>>;
  findByIdAndUpdate(id: any, changes: T, options?: any): Query<HydratedDocument<T>>;
  updateOne(filter: T, changes: T, options?: any); updateMany(filter: T, changes: T, options?: any);
  deleteOne(filter?: T, options?: any); deleteMany(filter?: T, options?: any); countDocuments(filter?: T, options?: any);
}
