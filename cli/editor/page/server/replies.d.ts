// What splinebake answers. The files named here, in cli/editor, write it.
import type { Vec } from '../base/vectors.js';
import type { Kind } from '../model/types.js';

export interface Diagnostic {
  code: string;
  severity: string;
  /** The cause and the remedies, as the command line words them. */
  message: string;
  /** It starts with the path, if it is about that value. */
  cause: string;
  remedies: { text: string; flag?: string }[];
  file?: string;
  line?: number;
  column?: number;
  path?: string;
  position?: Vec;
  size?: number;
}

/** The text round a fault in a file. */
export interface Excerpt {
  before: string;
  after: string;
}

/** A row of the baker's table of settings. */
export interface TableRow {
  key: string;
  type: 'number' | 'boolean' | 'word' | 'list' | 'numbers' | 'section';
  choices?: string[];
  expects: string;
  meaning: string;
  fallback: string;
  section: string;
}

/** Each stands for what the disk holds: of the level, and of its drawing. */
export interface Revisions {
  revision: string;
  drawingRevision: string;
}

/** following.cpp */
export interface FollowingSurvey {
  follows: true;
  name: string;
  agentRadius: number;
}

/** editing.cpp: all that there is to choose from, before anything is opened. */
export interface Survey extends Revisions {
  follows?: undefined;
  name: string;
  agentRadius: number;
  /** The name of the drawing, or nothing. */
  source: string;
  startsFromDrawing: boolean;
  /** The drawing's level has not been saved since splinebake started. */
  imports: boolean;
  /** As `--page` gives it. */
  page: string;
  /** As `--plane` gives it. */
  planeFlag?: string;
  /** Stands for all flags that could change an import. */
  flags: string;
  /** Each names the level among all on the computer. */
  keys: string[];
  /** Each tab, and its draft. */
  drafts: [string, string][];
  /** Changes when the level's files do. */
  stamp: string;
  settings: TableRow[];
  images: string[];
  models: string[];
}

export interface Opened extends Revisions {
  text: string;
  /** The name of the drawing, if this is an import of it. */
  drawing: string;
  sourceHasChanged: boolean;
  warnings: Diagnostic[];
}

/** Why a level was not saved without asking. */
export interface Conflict extends Revisions {
  changed: boolean;
  readOnly: boolean;
}

/** reading.hpp: a value as the bake will use it. */
export interface InForce {
  value: string;
  from: string;
  name: string;
  locked: boolean;
}

/** What a line covers. */
export interface Extent {
  width: number;
  /** How it is solid within, if it is. */
  rule?: CanvasFillRule | 'all';
}

export interface Reading extends Record<Kind, number[]> {
  settings: Record<string, InForce>[];
  defaults: number;
  groups: { kind: Kind; member: number; above: number; settings: number }[];
  otherSkins: string[];
  scatteredPrefabs: string[];
  extents: (Extent & { prefab: string | null; line: number })[];
}

/** live_layers.hpp */
export interface Shape {
  layer: string;
  color: string;
  rings: Float32Array[];
  /** The number of the body that it moves with. */
  body?: number;
  /** The name of that body, if it is a door. */
  door?: string;
}

export interface Layers {
  shapes: Shape[];
  markers: { name: string; position: Vec; radius: number; isScattered?: boolean }[];
  /** Their names. */
  doors: string[];
  diagnostics: Diagnostic[];
  area: number;
  hasArena: boolean;
  hasFloor: boolean;
  hidesSome: boolean;
  plane: string;
  /** Names the bake, for questions about it. */
  revision: string;
}

/** By action. */
export interface Replies {
  survey: Survey | FollowingSurvey;
  open: Opened;
  revision: Revisions & { sourceHash: string };
  stamp: { stamp: string };
  assets: Pick<Survey, 'images' | 'models'>;
  read: Reading;
  value: { value: unknown };
  bake: { baked: boolean; name: string; diagnostics: Diagnostic[] };
  'tab-open': { hasDraft: boolean };
  /** By tab, the milliseconds since it was last heard of. */
  silences: Record<string, number>;
}

/** By the `op` of a request that `splinebake query` takes. */
export interface Answers {
  inside: { inside: boolean };
  stuck: { stuck: boolean; contacts: Vec[] };
  grow: { position: Vec; radius: number };
  crowd: { positions: Vec[] };
  random: { position: Vec };
  steer: { found: false } | { found: true; distance: number; movedTo?: true };
  path: { found: boolean; length?: number; cost?: number; points?: Vec[] };
}
