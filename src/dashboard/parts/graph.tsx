import { Graph, layout } from '@dagrejs/dagre';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Tone } from './text.tsx';

export interface GraphNode {
  id: string;
  title: string;
  detail: string;
  tone?: Tone;
  href?: string;
  /** It stands in the second column even if no arrow leads to it. */
  isSecond?: boolean;
}

export interface GraphEdge {
  from: string;
  to: string;
  tone?: Tone;
  /** How many requests or other facts the edge stands for. */
  weight?: number;
  /** A link on the arrow. `about` names the arrow for a reader who cannot see it. */
  label?: { text: string; about: string; href: string };
}

export interface Drawing {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

type Point = { x: number; y: number };
type Box = Point & { width: number };

const HEIGHT = 46;
const LABEL = 18;
const PADDING = 12;
const MAX_CHARACTERS = 34;
/** The width of one character in pixels: exact for a title, and about the widest for a detail. */
const WIDTHS = { title: 7.6, detail: 6.5 };

const clipped = (text: string): string =>
  text.length > MAX_CHARACTERS ? `${text.slice(0, 12)}…${text.slice(13 - MAX_CHARACTERS)}` : text;

const widthOf = ({ title, detail }: GraphNode): number =>
  2 * PADDING + Math.max(90, clipped(title).length * WIDTHS.title, clipped(detail).length * WIDTHS.detail);

const labelWidth = (text: string): number => PADDING + text.length * WIDTHS.detail;

/** Level at each point, so that lines leave and meet a box squarely. */
const curve = (points: Point[]): string =>
  points
    .map(({ x, y }, i) => {
      const before = points[i - 1];
      return before ? `C${(before.x + x) / 2} ${before.y} ${(before.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join('');

interface Laid {
  width: number;
  height: number;
  boxes: Box[];
  paths: string[];
  /** Where each arrow's label stands, and whether the arrow runs from right to left. */
  middles: (Point & { isLeftward: boolean })[];
}

/** Nodes go to the library by number, since it keeps them as keys of plain objects. */
function lay({ nodes, edges }: Drawing, gap: number): Laid {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 10, edgesep: 4, ranksep: gap, marginx: 4, marginy: 4 });
  const ids = new Map(nodes.map(({ id }, i) => [id, `n${i}`]));
  const idOf = (id: string): string => ids.get(id) ?? '';
  for (const node of nodes) graph.setNode(idOf(node.id), { width: widthOf(node), height: HEIGHT });
  for (const { from, to, label } of edges)
    graph.setEdge(idOf(from), idOf(to), label ? { width: labelWidth(label.text), height: LABEL, labelpos: 'c' } : {});
  for (const { id, isSecond } of nodes) {
    if (!isSecond || edges.some(({ to }) => to === id)) continue;
    graph.setNode(`before ${idOf(id)}`, { width: 0, height: 0 }).setEdge(`before ${idOf(id)}`, idOf(id), {});
  }
  layout(graph);
  const placed: Box[] = nodes.map(({ id }) => graph.node(idOf(id)));
  // The boxes of one column share its width.
  const boxOf = (box: Box): Box => ({
    ...box,
    width: Math.max(...placed.filter(({ x }) => x === box.x).map(({ width }) => width)),
  });
  const columns = placed.map(boxOf);
  const middles: Laid['middles'] = edges.map(({ from, to }) => ({
    ...graph.edge(idOf(from), idOf(to)),
    isLeftward: graph.node(idOf(to)).x < graph.node(idOf(from)).x,
  }));
  const paths = edges.map(({ from, to, label }, i) => {
    const [a, b] = [from, to].map((id) => boxOf(graph.node(idOf(id)))) as [Box, Box];
    // An arrow that closes a circle runs from right to left. It meets its boxes lower, so that its head is its own.
    const way = Math.sign(b.x - a.x);
    const lower = way < 0 ? HEIGHT / 4 : 0;
    const bends: Point[] = graph.edge(idOf(from), idOf(to)).points.slice(1, -1);
    const crossings = bends.flatMap(({ x, y }) => {
      const labelled = label && x === middles[i]?.x ? labelWidth(label.text) : 0;
      const across = columns.find((box) => box.x === x)?.width ?? labelled;
      return across ? [-way, way].map((side) => ({ x: x + (side * across) / 2, y })) : [];
    });
    const [start, end] = [a.x + (way * a.width) / 2, b.x - way * (b.width / 2 + 5)];
    return curve([{ x: start, y: a.y + lower }, ...crossings, { x: end, y: b.y + lower }]);
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, boxes: columns, paths, middles };
}

interface PictureProps {
  drawing: Drawing;
  label: string;
  gap?: number;
  /** What is in sight first on a screen too narrow for it: 0 is its left end, and 1 its right. */
  start?: number;
}

/** Boxes and arrows from left to right. Pointing at a box, or focusing it, picks out its arrows. */
export function Picture({ drawing, label, gap = 56, start = 0.5 }: PictureProps): JSX.Element {
  const { width, height, boxes, paths, middles } = useMemo(() => lay(drawing, gap), [JSON.stringify(drawing), gap]);
  const [active, setActive] = useState<string>();
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    frame.current?.scrollTo((frame.current.scrollWidth - frame.current.clientWidth) * start, 0);
  }, [width]);
  return (
    <div ref={frame} class="picture">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        style={{ width: `${width}px`, minWidth: `${width * 0.75}px` }}
        aria-label={label}
      >
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="3"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M1 1l6 3-6 3z" />
        </marker>
        {drawing.edges.map(({ from, to, tone = '', weight = 1 }, i) => (
          <path
            key={`${from} ${to}`}
            class={`edge ${tone} ${[from, to].includes(active ?? '') ? 'active' : ''}`}
            d={paths[i]}
            stroke-width={Math.min(1.25 + Math.log2(weight) / 2, 4)}
            marker-end="url(#arrow)"
          />
        ))}
        {drawing.edges.map(({ from, to, label }, i) => {
          if (!label) return null;
          const { x, y, isLeftward } = middles[i] as Laid['middles'][number];
          const text = isLeftward ? `← ${label.text}` : label.text;
          const width = labelWidth(text);
          return (
            <a key={`${from} ${to}`} class="edge-label" href={label.href} aria-label={`${label.about}, ${label.text}`}>
              <title>{label.about}</title>
              <rect x={x - width / 2} y={y - LABEL / 2} width={width} height={LABEL} rx={LABEL / 2} />
              <text x={x} y={y + 4}>
                {text}
              </text>
            </a>
          );
        })}
        {drawing.nodes.map(({ id, title, detail, tone = '', href }, i) => {
          const { x, y, width } = boxes[i] as Box;
          const [enter, leave] = [() => setActive(id), () => setActive(undefined)];
          return (
            <g key={id} class={`node ${tone}`} transform={`translate(${x - width / 2} ${y - HEIGHT / 2})`}>
              <a
                href={href}
                aria-label={`${title}, ${detail}`}
                onPointerEnter={enter}
                onPointerLeave={leave}
                onFocus={enter}
                onBlur={leave}
              >
                <title>{`${title}\n${detail}`}</title>
                <rect width={width} height={HEIGHT} rx="8" />
                <text x={PADDING} y="20">
                  {clipped(title)}
                </text>
                <text x={PADDING} y="35" class="detail">
                  {clipped(detail)}
                </text>
              </a>
            </g>
          );
        })}
      </svg>
    </div>
  );
}
