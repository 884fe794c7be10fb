export type SubmitHandler<T> = (values: T, event?: any) => any;
export interface UseFormReturn<T> {
  handleSubmit(valid: SubmitHandler<T>, invalid?: any); reset(values?: T, options?: any): void;
  getValues(): T; getValues(name: any); watch(): T; watch(name: any, fallback?: any);
}
export declare function useForm<T>(options?: { defaultValues?: T }): UseFormReturn<T>;
export declare function useFormContext<T>(): UseFormReturn<T>;
