import { words } from '../../../syntax/words.ts';

const GLOBALS =
  words(`AbortController AbortSignal AggregateError ArrayBuffer Atomics Audio BigInt BigInt64Array BigUint64Array Blob
  BroadcastChannel Buffer Bun CSS DOMException DOMParser DataView Deno Document Element EvalError Event EventSource
  EventTarget File FileReader FinalizationRegistry Float32Array Float64Array FormData Headers Image Int16Array Int32Array
  Int8Array IntersectionObserver Intl Math MessageChannel MessagePort MutationObserver Node NodeJS Notification
  PerformanceObserver Proxy RangeError ReadableStream ReferenceError Reflect Request RequestInit ResizeObserver Response
  SharedArrayBuffer Storage Symbol SyntaxError TextDecoder TextEncoder TransformStream TypeError URIError URL
  URLSearchParams Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakSet WebAssembly WebSocket Window Worker
  WritableStream XMLHttpRequest addEventListener alert atob btoa caches cancelAnimationFrame clearImmediate clearInterval
  clearTimeout confirm console crypto customElements decodeURI decodeURIComponent document encodeURI encodeURIComponent
  escape eval fetch getComputedStyle global globalThis history import.meta indexedDB isFinite isNaN localStorage location
  matchMedia module navigator parseFloat parseInt performance process prompt queueMicrotask removeEventListener
  requestAnimationFrame requestIdleCallback require self sessionStorage setImmediate setInterval setTimeout
  structuredClone unescape window
  AudioContext CSSStyleDeclaration CanvasRenderingContext2D ClipboardItem CompressionStream Console Crypto DOMMatrix DOMRect
  DataTransfer DecompressionStream FontFace FontFaceSet History ImageData ImportMeta Location MediaDevices MediaRecorder
  MediaStream Navigator OffscreenCanvas Path2D Performance RTCPeerConnection Screen ServiceWorkerRegistration ShadowRoot
  TextDecoderStream TextEncoderStream WebGL2RenderingContext WebGLRenderingContext createImageBitmap
  after afterAll afterEach assertType before beforeAll beforeEach cy describe expect expectTypeOf it jest test vi`);

const ELEMENT = /^(?:HTML|SVG)\w*Element$/;
const EVENT = /^(?:Clipboard|Custom|Drag|Error|Focus|Input|Keyboard|Message|Mouse|Pointer|Touch|Wheel)Event$/;

/** Whether browsers, servers or test runners provide a name. */
export const isRuntimeGlobal = (name: string): boolean => GLOBALS.has(name) || ELEMENT.test(name) || EVENT.test(name);
