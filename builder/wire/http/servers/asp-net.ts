import { type Step, text } from '../../../flow/values.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { CAPITAL_METHODS, type HttpLibrary, routeOn } from '../model/framework.ts';
import { firstArgument, type Groups, receiverOf, unchanged } from '../model/routers.ts';
import { Controllers, PACKAGES, versionsOf } from './asp-net-controllers.ts';
import { razorPages } from './razor-pages.ts';

const MAPS = [...CAPITAL_METHODS, 'Methods', ''].map((method) => `Map${method}`);
const GROUPS: Groups = {
  ...unchanged(
    ...`Build WithTags WithName WithGroupName WithOpenApi WithMetadata WithSummary WithDescription RequireAuthorization
    AllowAnonymous RequireCors RequireRateLimiting AddEndpointFilter DisableAntiforgery HasApiVersion NewVersionedApi
    HasDeprecatedApiVersion MapToApiVersion ReportApiVersions IsApiVersionNeutral WithApiVersionSet
    WithParameterValidation`.split(/\s+/),
  ),
  MapGroup: firstArgument,
  // `app.Map("/admin", branch => …)` gives its function a pipeline that sees the rest of the path.
  Map: firstArgument,
};

/** An endpoint's own versions narrow those of its groups. */
function versionsAt({ before, call }: Use, reader: Reader): string[] | undefined {
  const steps: Step[] = [...before, ...reader.after(call)];
  const stated = (names: RegExp): Step[] => steps.filter(({ name }) => names.test(name));
  if (stated(/^IsApiVersionNeutral$/).length) return undefined;
  const mapped = stated(/^MapToApiVersion$/);
  return versionsOf(
    (mapped.length ? mapped : stated(/^Has(Deprecated)?ApiVersion$/)).flatMap((step) => step.call ?? []),
  );
}

/** Whether the function that `Map` is given sets up a branch of the pipeline, and so is no handler. */
function isBranch({ call }: Use): boolean {
  const [given] = call.arg(-1);
  const fn = given?.kind === 'function' ? given.options[0] : undefined;
  const name = fn?.params.length === 1 ? fn.params[0]?.decl.name : undefined;
  const setsUp = (written: string): boolean => /\.(Use\w*|Run)$/.test(written) && written.startsWith(`${name}.`);
  return !!fn?.unit.facts.sites.some(
    ([kind, , owner, , , written]) => kind === 'CALLS' && owner === fn.id && setsUp(written),
  );
}

/** Controllers, Razor Pages and minimal APIs. */
export const aspNet: HttpLibrary = {
  packages: PACKAGES,
  roots: /\.(WebApplication|IApplicationBuilder)/,
  names: MAPS,
  callbacks: ['UseEndpoints', 'Map'],
  *use(use, reader) {
    const { name, call, before } = use;
    // Middleware comes before the endpoints, and adds no prefix.
    const steps = before.filter((step, i) => i === 0 || !step.name.startsWith('Use'));
    const on =
      MAPS.includes(name) &&
      !(name === 'Map' && (use.origin.endsWith('.IApplicationBuilder') || isBranch(use))) &&
      receiverOf({ ...use, before: steps }, GROUPS);
    if (!on) return;
    const method = name === 'MapMethods' ? call.arg(1) : name === 'Map' ? undefined : text(name.slice(3));
    const [path, handler] = [call.arg(0, 'pattern'), call.written(-1, 'handler')];
    yield routeOn(on, method, path, handler, { versions: versionsAt(use, reader), anyCase: true });
  },
  scan: (reader) => [...new Controllers(reader).routes(), ...razorPages(reader)],
};
