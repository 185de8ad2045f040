// The structs of runtime.h.
import { struct } from './calls.js';

export const INSIDE = struct({ inside: 'bool' });
export const OPEN = struct({ open: 'bool' });
export const COUNT = struct({ count: 'int' });
export const SWEEP = struct({ hit: 'bool', t: 'double', position: 'point', normal: 'point' });
export const MOVE = struct({ position: 'point', velocity: 'point', bounces: 'int', cutShort: 'bool' });
export const RESCUE = struct({ position: 'point', distance: 'double' });
export const STUCK = struct({ stuck: 'bool', contactCount: 'int' });
export const GROW = struct({ position: 'point', radius: 'double' });
export const SURFACE = struct({ line: 'int', properties: 'int', index: 'int' });
export const ZONE = struct({ name: 'int', properties: 'int', index: 'int', pathCost: 'double' });
export const COST = struct({ cost: 'double' });
export const ROUTE = struct({ closed: 'bool', length: 'double' });
export const ALONG = struct({ position: 'point3', tangent: 'point3', up: 'point3' });
export const NEAREST = struct({ distance: 'double', position: 'point3', away: 'double' });
export const PATH = struct({ found: 'bool', movedFrom: 'bool', movedTo: 'bool', length: 'double', points: 'int', count: 'int' });
export const STEER = struct({ found: 'bool', movedFrom: 'bool', movedTo: 'bool', direction: 'point', distance: 'double' });
export const PLACE = struct({ position: 'point' });
export const HANDLE = struct({ address: 'int' });
export const AGENT = struct({ position: 'point', goal: 'point', radius: 'double', speed: 'double', velocity: 'point' });
