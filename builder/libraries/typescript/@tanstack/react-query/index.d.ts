// With `select`, the data is what that function returns. Only then does inference find the second type parameter.
export interface UseQueryOptions<T, E = Error, D = T> { queryFn?: (context: any) => T | Promise<T>; select?: (data: T) => D }
export interface UseQueryResult<D> { data: D; refetch(options?: any): Promise<UseQueryResult<D>> }
export interface InfiniteData<T> { pages: T[] }
interface InfiniteOptions<T, E, D> { queryFn?: (context: any) => T | Promise<T>; select?: (data: InfiniteData<T>) => D }
export declare function queryOptions<T, E = Error, D = T>(options: UseQueryOptions<T, E, D>): UseQueryOptions<T, E, D>;
export declare function infiniteQueryOptions<T, E = Error, D = InfiniteData<T>>(options: InfiniteOptions<T, E, D>): InfiniteOptions<T, E, D>;
export declare function useQuery<T, E = Error, D = T>(options: UseQueryOptions<T, E, D>): UseQueryResult<D>;
export declare function useSuspenseQuery<T, E = Error, D = T>(options: UseQueryOptions<T, E, D>): UseQueryResult<D>;
export declare function useInfiniteQuery<T, E = Error, D = InfiniteData<T>>(options: InfiniteOptions<T, E, D>): UseQueryResult<D>;

export interface UseMutationOptions<T, E = Error, V = any> {
  mutationFn?: (variables: V) => Promise<T>; mutationKey?: any; onSuccess?: any; onError?: any; onSettled?: any; onMutate?: any;
}
export interface UseMutationResult<T, E, V> {
  data: T; variables: V;
  mutate(variables: V, options?: { onSuccess?: (data: T, variables: V) => any }): void;
  mutateAsync(variables: V, options?: any): Promise<T>;
}
export declare function useMutation<T, E, V>(options: UseMutationOptions<T, E, V>): UseMutationResult<T, E, V>;

export declare class QueryClient {
  getQueryData<T>(key: any): T; setQueryData<T>(key: any, data: any): T;
  fetchQuery<T>(options: UseQueryOptions<T>): Promise<T>; ensureQueryData<T>(options: UseQueryOptions<T>): Promise<T>;
}
export declare function useQueryClient(): QueryClient;
