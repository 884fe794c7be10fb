export { map, switchMap, mergeMap, concatMap, exhaustMap, toArray, pairwise, withLatestFrom, tap, filter, first,
takeWhile, skipWhile, distinctUntilChanged, catchError, startWith, take, takeLast, takeUntil, skip, skipUntil, delay,
debounceTime, throttleTime, auditTime, timeout, retry, finalize, share, shareReplay, observeOn } from 'rxjs';
