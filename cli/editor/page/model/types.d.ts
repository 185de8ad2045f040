// The JSON level, as docs/json.md describes it. A key may have any capitals in the file, so use keys.js to reach it.
import type { Matrix } from '../base/vectors.js';

/** Keeps apart kinds of object whose keys are all optional. It is never there. */
declare const kind: unique symbol;

/** May be written as a number. */
type Name = string | number;

export interface VectorObject {
  x?: number;
  y?: number;
  z?: number;
}
export type Vector = number[] | VectorObject;

/** It has a position, or is one itself. */
export interface PointObject extends VectorObject {
  position?: Vector;
  tangent1?: Vector;
  tangent2?: Vector;
  curved?: boolean;
  tilt?: number;
  width?: number;
}
export type Point = number[] | PointObject;
export type Side = 'tangent1' | 'tangent2';

/** Those that the page has a use for. It learns of the rest from the baker's table, and reaches them by `valueAt`. */
export interface Settings {
  role?: string;
  renderWidth?: number;
  colliderWidth?: number;
  renderDepth?: number;
  color?: unknown;
  markerType?: Name;
  crossSection?: string | Vector[];
  colliderSection?: string | Vector[];
  alongLine?: Name;
  sideOffset?: number;
  alongRange?: number[];
  scatterItem?: Name;
  followRoute?: Name;
  hingeTo?: Name;
  terrainSkin?: Name;
  properties?: Record<string, unknown>;
}

/** The baker ignores a key that starts with an underscore. */
export type Mark = '_hidden' | '_locked';

/** What the outline can list. */
export interface Listed extends Settings, Partial<Record<Mark, boolean>> {
  name?: Name;
  group?: Name;
}

export interface Group extends Listed {
  [kind]?: 'group';
}

export interface Subpath {
  points?: Point[];
  closed?: boolean;
}

export interface Line extends Listed, Subpath {
  [kind]?: 'line';
  subpaths?: Subpath[];
  transform?: Matrix;
  fill?: boolean;
  clip?: Name;
}

interface Placed extends Listed {
  position?: Vector;
  /** Degrees, Euler angles or a quaternion. */
  rotation?: number | { z?: number; w?: number };
}

export interface Instance extends Placed {
  [kind]?: 'instance';
  prefab?: Name;
  scale?: number | Vector;
}

export interface Marker extends Placed {
  [kind]?: 'marker';
  type?: string;
  radius?: number;
}

/** The level or a prefab. A prefab may hold its defaults as keys of its own. */
export interface Body extends Settings {
  [kind]?: 'body';
  lines?: Line[];
  instances?: Instance[];
  markers?: Marker[];
  groups?: Record<string, Group>;
  defaults?: Settings;
  /** Of a prefab: the path of a .glb. */
  model?: string;
}

export interface SkinMaterial {
  texture?: string;
  color?: unknown;
}

export interface SkinEdge extends SkinMaterial {
  facing?: number[];
  width?: number;
}

export interface Skin {
  fill?: string | SkinMaterial;
  edges?: SkinEdge[];
  corners?: object;
}

export interface Level extends Body {
  prefabs?: Record<string, Body>;
  skins?: Record<string, Skin>;
  /** Of the drawing that it was imported from. */
  _sourceHash?: string;
}

export type Kind = 'lines' | 'instances' | 'markers';
export type Item = Instance | Marker;
export type Member = Line | Item;
/** A group goes by its key, since one with no settings need not be written at all. */
export type OutlineNode = Member | string;
/** A line is selected by its points, if it has any, and a point by the vector that holds its position. */
export type Selectable = OutlineNode | Vector;

/** A line or a subpath, and the way from its own space to the level's metres. */
export interface Path {
  line: Line;
  holder: Subpath;
  points: Point[];
  closed: boolean;
  matrix: Matrix;
}

/** A point of a path. */
export interface Anchor {
  path: Path;
  index: number;
}

/** The keys of any object in a union. */
export type KeyOf<T> = T extends unknown[] ? never : T extends object ? keyof T & string : never;
export type ValueOf<T, Key> = T extends unknown[] ? never : Key extends keyof T ? NonNullable<T[Key]> : never;
