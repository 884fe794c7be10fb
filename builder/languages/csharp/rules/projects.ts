import { append, remembered } from '../../../../src/common/collections.ts';
import type { Unit } from '../../../link/api.ts';
import type { DotnetProject } from '../../../manifests/csproj.ts';

/** The distance to a file that no reference reaches. */
export const FAR = 3;

/** Which projects compile each file, and so which other files it can see. */
export class Projects {
  /** A file's projects, those of its own folder first. */
  private readonly homes = new Map<string, DotnetProject[]>();
  private readonly byFile: Map<string, DotnetProject>;
  private readonly reached = new Map<DotnetProject, Set<DotnetProject>>();
  /** The projects with an `InternalsVisibleTo`. One in a file outside every project counts for all projects. */
  private readonly withFriends = new Set<DotnetProject | undefined>();

  constructor(projects: readonly DotnetProject[], units: readonly Unit[]) {
    this.byFile = new Map(projects.map((project) => [project.manifest.file, project]));
    for (const project of projects) for (const path of project.own) append(this.homes, path, project);
    for (const project of projects) {
      for (const path of project.linked) append(this.homes, path, project);
      if (project.sharesInternals) this.withFriends.add(project);
    }
    for (const unit of units)
      if (unit.module.decl.extra?.sharesInternals) for (const home of this.all(unit)) this.withFriends.add(home);
  }

  /** The project that a file is read as a part of. */
  home(unit: Unit): DotnetProject | undefined {
    return this.all(unit)[0];
  }

  /** Files outside every project count as one more project, which is `undefined`. */
  all(unit: Unit): readonly (DotnetProject | undefined)[] {
    return (!unit.library && this.homes.get(unit.path)) || [undefined];
  }

  /** How far a file is from another by project references. Of two declarations of one name, the nearer is meant. */
  distance(from: Unit, to: Unit): number {
    if (to.library) return from.library ? 0 : 2.5;
    if (from.library) return FAR;
    const [ours, theirs] = [this.home(from), this.all(to)];
    if (theirs.includes(ours)) return 0;
    if (!ours || !theirs[0]) return 2;
    const reached = this.reachedFrom(ours);
    return theirs.some((project) => project && reached.has(project)) ? 1 : FAR;
  }

  seesInternals(from: Unit, of: Unit): boolean {
    const ours = this.all(from);
    if (!ours[0] || this.withFriends.has(undefined)) return true;
    return this.all(of).some((project) => !project || ours.includes(project) || this.withFriends.has(project));
  }

  private reachedFrom(project: DotnetProject): Set<DotnetProject> {
    return remembered(this.reached, project, () => {
      const reached = new Set([project]);
      for (const { references } of reached)
        for (const other of references.flatMap((path) => this.byFile.get(path) ?? [])) reached.add(other);
      return reached;
    });
  }
}
