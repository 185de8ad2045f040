// Keeps the toolbar, the side panels and the status line in step with the state.
import { adviceFor } from '../advice.js';
import { takeTool } from '../commands.js';
import { byId, element } from '../dom.js';
import { shown } from '../draw_layers.js';
import { textField } from '../field.js';
import { file, isUnsaved } from '../files.js';
import { lookAtProblem } from '../framing.js';
import { leavePrefab } from '../item_edits.js';
import { live } from '../live.js';
import { listenToOutline, showOutline } from '../outline/outliner.js';
import { snapping } from '../snap.js';
import { announce, on, selectables, state } from '../state.js';
import { inTurn } from '../turns.js';
import { buildInspector } from './inspector.js';
import { actionButton, commandButton, together } from './parts.js';
import { buildShelves } from './shelves.js';
import { numberSpec } from './specs.js';

const GAMES = ['Ball', 'Swarm', 'Path', 'Probe'];
const TOOLBAR = [
  ['Select', 'Pen', 'Rectangle', 'Ellipse', 'Marker'],
  GAMES,
  ['Undo', 'Redo', 'Fit', '3D', 'Keys'],
  ['Save', 'Bake'],
];
const FOLLOWING_TOOLBAR = [
  ['Select', ...GAMES],
  ['Fit', '3D', 'Keys'],
];
const MOST_DIAGNOSTICS = 100;
const HINTS = {
  select:
    'Drag points, handles or lines. Double-click a span to add a point, or a point to curve it. Drop an end on another to join them.',
  pen: 'Click for a corner, drag for a curve. Click an end to extend, close or join. Backspace steps back; Enter ends.',
  rectangle: 'Drag from one corner to the other. Shift makes a square.',
  ellipse: 'Drag from one corner to the other. Shift makes a circle.',
  ball: 'Click to drop the ball. The arrow keys roll it, and with gravity Up jumps. Hold G to grow it until it is stuck.',
  swarm: 'The swarm chases the pointer. Click to scatter it again.',
  path: 'Click where the path starts, and then where it ends. The navigation mesh is blue.',
  marker: 'Click to place a marker. One of type "spawn" says where play starts.',
  probe: 'Click or drag to move the probe.',
  place: 'Click to place an instance. Escape finishes.',
};

function showStatus() {
  byId('title').textContent = `${isUnsaved() ? '• ' : ''}${file.name}`;
  document.title = `${byId('title').textContent} – splinebake`;
  byId('hint').textContent =
    state.follows && state.tool === 'select' ? 'Drag to pan. Ctrl+wheel zooms.' : HINTS[state.tool];
  byId('stage').dataset.tool = state.tool;
  byId('scope').hidden = !state.scope;
  byId('scope-name').textContent = state.scope?.name ?? '';
}

/** @param {import('../live.js').Diagnostic} diagnostic */
const diagnosticButton = (diagnostic) =>
  element(
    'button',
    { className: diagnostic.severity, onclick: () => lookAtProblem(diagnostic) },
    element('strong', {}, diagnostic.code),
    // A followed file is mended where it is written, and not here.
    state.follows
      ? ` ${diagnostic.message}${diagnostic.line ? ` (line ${diagnostic.line})` : ''}`
      : ` ${adviceFor(diagnostic)}`,
  );

function showChecks() {
  // A level that is new, or has only the pen's first point, is not at fault for being empty.
  const isNew = state.isDrawing || (!state.scope && !state.follows && selectables().length === 0);
  const all = [...live.diagnostics.filter(({ code }) => !(isNew && code.startsWith('empty'))), ...file.warnings];
  const area = live.area > 0 ? `Play area: ${Number(live.area.toFixed(2))} m².` : 'No play area.';
  byId('area').textContent = `${area} ${all.length || 'No'} ${all.length === 1 ? 'problem' : 'problems'}.`;
  byId('diagnostics').replaceChildren(...all.slice(0, MOST_DIAGNOSTICS).map(diagnosticButton));
}

/** @param {Record<string, any>} settings @param {Record<string, string>} labels By key. */
function switches(settings, labels) {
  return Object.entries(labels).map(([key, label]) => {
    const box = element('input', { type: 'checkbox' });
    box.onchange = () => {
      settings[key] = box.checked;
      announce('view');
    };
    on(['view'], () => (box.checked = settings[key]));
    return element('label', {}, label, box);
  });
}

/** @param {number} step */
function setGridStep(step) {
  snapping.step = step;
  announce('view');
}

/** Returns a function that brings the left panel up to date. */
function buildOutliner() {
  const icons = { Group: 'folder', 'Move up': 'up', 'Move down': 'down' };
  const buttons = together(
    Object.entries(icons).map(([name, icon]) => commandButton(name, icon)),
    'row',
  );
  const showShelves = buildShelves();
  byId('outline-title').append(buttons.row);
  byId('shown').append(...switches(shown, { outline: 'Outline' }));
  on(['view'], () => (byId('outliner').hidden = !shown.outline));
  listenToOutline();
  return () => [buttons.show, showOutline, showShelves].forEach((show) => show());
}

export function keepPanelsShown() {
  const toolbar = (state.follows ? FOLLOWING_TOOLBAR : TOOLBAR).map((names) =>
    together(
      names.map((name) => commandButton(name)),
      'row',
    ),
  );
  const gridStep = textField(numberSpec('Grid step', 0.001, () => snapping.step, setGridStep));
  byId('toolbar').append(...toolbar.map((group) => group.row));
  byId('scope').append(
    actionButton('Done', () => {
      takeTool('select');
      leavePrefab();
    }),
  );
  byId('shown').append(
    ...switches(shown, {
      ribbons: 'Ribbons',
      colliders: 'Colliders',
      samples: 'Sample points',
      play: 'Play area',
      navmesh: 'Navigation mesh',
      diagnostics: 'Diagnostics',
      grid: 'Grid',
    }),
  );
  byId('snapping').append(...switches(snapping, { grid: 'To the grid', points: 'To points' }));
  byId('snapping').after(gridStep.row);

  const shows = [showStatus, buildInspector(), ...(state.follows ? [] : [buildOutliner()])];
  document.body.className = state.follows ? 'following' : 'editing';
  let isDue = false;
  const showAll = () => {
    isDue = false;
    [...toolbar, gridStep].forEach((part) => part.show());
    shows.forEach((show) => show());
  };
  showAll();
  // Only when the edit under way is over is it known what is in force.
  on(['step', 'selection', 'file'], () => {
    if (isDue) return;
    isDue = true;
    inTurn(showAll);
  });
  if (live.text === state.text) showChecks();
  on(['layers', 'file'], showChecks);
  on(
    ['pointer'],
    () =>
      (byId('pointer').textContent = state.pointer
        ? `${state.pointer.map((each) => each.toFixed(2)).join(', ')} m`
        : ''),
  );
}
