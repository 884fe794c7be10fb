import { Observable } from 'rxjs';
export declare class HttpHeaders { get(name: string): string; set(...args: any[]): HttpHeaders; append(...args: any[]): HttpHeaders }
export declare class HttpParams { get(name: string): string; set(...args: any[]): HttpParams; append(...args: any[]): HttpParams }
export declare class HttpResponse<T> { constructor(init?: { body?: T }); body: T; headers: HttpHeaders }
// A request with `observe: "response"` emits an HttpResponse<T> instead, which frameworks/angular-http.ts sees to.
export declare class HttpClient {
  get<T>(url: string, options?: any): Observable<T>; delete<T>(url: string, options?: any): Observable<T>;
  post<T>(url: string, body: any, options?: any): Observable<T>; put<T>(url: string, body: any, options?: any): Observable<T>;
  patch<T>(url: string, body: any, options?: any): Observable<T>;
}
