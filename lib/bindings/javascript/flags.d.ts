// `make generated` writes this from the table of flags.
export interface Flags {
  /** The width that is seen; 0 is an invisible wall [the stroke's] */
  renderWidth?: number;
  /** The width that is hit; 0 is the same as unset [the render width] */
  colliderWidth?: number;
  /** The collider's size along z [1] */
  depth?: number;
  /** The render mesh's size along z; 0 is flat [0] */
  renderDepth?: number;
  /** Segments in each curved span, in place of a tolerance */
  resolution?: number;
  /** How far an edge may stray from the true one [0.001] */
  tolerance?: number;
  /** The same for the collider alone; enclosure is checked on it [as the ribbon] */
  colliderTolerance?: number;
  /** The length of one repeat of a texture */
  uvLength?: number;
  /** A PNG or JPEG beside the level, in place of the colour [none] */
  texture?: string | number;
  /** Whether the collider has a flat top, or follows z and tilt [as the line needs] */
  colliderShape?: string | number;
  /** The skin that gives it a fill and edges, such as skins.json#meadow [none] */
  terrainSkin?: string | number;
  /** A texture for the fill alone [the texture] */
  fillTexture?: string | number;
  /** How far the front and back edges are rounded, with a render depth [0] */
  renderBevel?: number;
  /** 'SELECTOR: key=value, ...'; stronger than the file */
  rule?: string | Array<string>;
  /** 'SELECTOR: key=value, ...'; stronger than the file */
  rules?: string | Array<string>;
  /** What fills with no role become [solid] */
  fills?: 'solid' | 'decor' | 'ignore';
  /** Take no roles from layer names and ids */
  noNameRoles?: boolean;
  /** Bake gradients and patterns as flat colours, and leave out images */
  flatPaint?: boolean;
  /** The point of an SVG's page that is (0, 0) [top-left] */
  origin?: 'top-left' | 'bottom-left' | 'center';
  /** The one page of an Inkscape drawing to read [all] */
  page?: string | number;
  /** SVG pixels in a metre [100] */
  pixelsPerUnit?: number;
  /** A further folder that a level may refer to */
  include?: string | Array<string>;
  /** A further folder that a level may refer to */
  includes?: string | Array<string>;
  /** Fail on a leak, even with no arena line */
  requireEnclosed?: boolean;
  /** Add a spawn, in metres */
  spawn?: string | [number, number] | Array<string | [number, number]>;
  /** Add a spawn, in metres */
  spawns?: string | [number, number] | Array<string | [number, number]>;
  /** Bridge gaps up to this wide [0.001] */
  snap?: number;
  /** Warn of gaps too narrow for this circle */
  agentRadius?: number;
  /** Warn of walls that a move this long can jump */
  maxStep?: number;
  /** Silence a diagnostic, such as pinch */
  allow?: string | Array<string>;
  /** Silence a diagnostic, such as pinch */
  allows?: string | Array<string>;
  /** Fail on warnings too */
  strict?: boolean;
  /** Fail a level with more, render and collider together */
  maxTriangles?: number;
  /** Bake without checking */
  noCheck?: boolean;
  /** How colliders are stored [joined] */
  colliders?: 'joined' | 'per-line' | 'merged' | 'convex' | 'none' | 'seamless';
  /** The most corners of a convex piece; 8 for Box2D [64] */
  maxConvexVertices?: number;
  /** Add what this importer needs to make colliders [generic] */
  engine?: 'generic' | 'godot' | 'godot3' | 'khr' | 'unreal' | 'unity' | 'bevy';
  /** Merge what no game must find, to save draw calls */
  mergeRender?: boolean;
  /** The side of the squares that it merges within [16] */
  chunkSize?: number;
  /** Compress the meshes with EXT_meshopt_compression */
  compress?: boolean;
  /** Show colours as drawn, without lighting */
  unlit?: boolean;
  /** Add the places where a circle of --agent-radius fits */
  navmesh?: boolean;
  /** Upright, or flat for a top-down game [the level's own] */
  plane?: 'xy' | 'xz';
}
