export interface AxiosResponse<T> { data: T }
// An interceptor may unwrap the response, which a caller then states as the second type argument.
export interface AxiosInstance {
  (...args: any[]);
  get<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
  delete<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
  post<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
  put<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
  patch<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
  request<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
}
export declare function create(config?: any): AxiosInstance;
export declare function get<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
export declare function post<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
export declare function put<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
export declare function patch<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
export declare function request<T, R = AxiosResponse<T>>(...args: any[]): Promise<R>;
