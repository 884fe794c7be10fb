import { Observable } from 'rxjs';
export declare class AbstractControl<T> { value: T; valueChanges: Observable<T>; get(path: any): AbstractControl<any> }
// A control may start from `{ value, disabled }`, so only a stated type passes through it.
export declare class FormControl<T> extends AbstractControl<T> { constructor(...args: any[]); setValue(value: T, options?: any): void }
export declare class FormGroup<C> extends AbstractControl<any> { constructor(controls: C, ...rest: any[]); controls: C }
