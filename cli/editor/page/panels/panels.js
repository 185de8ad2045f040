// Keeps the toolbar, the side panels and the status line in step with the state.
import { byId, element } from '../base/dom.js';
import { keepCurrent, watch } from '../base/store.js';
import { leavePrefab } from '../edits/items.js';
import { file, isUnsaved } from '../files/file.js';
import { adviceFor } from '../server/refusals.js';
import { layersOn, pointer } from '../state/display.js';
import { doc, selectables } from '../state/document.js';
import { live } from '../state/live.js';
import { editing } from '../state/selection.js';
import { snapping } from '../state/snapping.js';
import { takeTool } from '../tools/pen.js';
import { lookAtProblem } from '../views/framing.js';
import { textField } from '../widgets/fields.js';
import { buildInspector } from './inspector.js';
import { listenToOutline, showOutline } from './outliner.js';
import { actionButton, commandButton, keepShown, together } from './parts.js';
import { buildShelves } from './shelves.js';
import { numberSpec } from './specs.js';

/** @import {Diagnostic} from '../server/replies.js' */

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
  ball: 'The arrow keys roll the ball, and in a platformer Up jumps. Hold G to grow it. Click to drop it, or to open a door. Y starts again.',
  swarm: 'The swarm chases the pointer. Click to scatter it again, or to open a door.',
  path: 'Click where the path starts, and then where it ends. The navigation mesh is blue.',
  marker: 'Click to place a marker. One of type "spawn" says where play starts.',
  probe: 'Click or drag to move the probe.',
  place: 'Click to place an instance. Escape finishes.',
};

function showStatus() {
  byId('title').textContent = `${isUnsaved() ? '• ' : ''}${file.name}`;
  document.title = `${byId('title').textContent} – splinebake`;
  byId('hint').textContent =
    doc.isFollowed && editing.tool === 'select' ? 'Drag to pan. Ctrl+wheel zooms.' : HINTS[editing.tool];
  byId('stage').dataset.tool = editing.tool;
  byId('scope').hidden = !doc.scope;
  byId('scope-name').textContent = doc.scope?.name ?? '';
}

/** @param {Diagnostic} diagnostic */
const diagnosticButton = (diagnostic) =>
  element(
    'button',
    { className: diagnostic.severity, onclick: () => lookAtProblem(diagnostic) },
    element('strong', {}, diagnostic.code),
    // A followed file is mended where it is written, and not here.
    doc.isFollowed
      ? ` ${diagnostic.message}${diagnostic.line ? ` (line ${diagnostic.line})` : ''}`
      : ` ${adviceFor(diagnostic)}`,
  );

function showChecks() {
  // A level that is new, or has only the pen's first point, is not at fault for being empty.
  const isNew = editing.isDrawing || (!doc.scope && !doc.isFollowed && selectables().length === 0);
  const all = [...live.diagnostics.filter(({ code }) => !(isNew && code.startsWith('empty'))), ...file.warnings];
  const area = live.area > 0 ? `Play area: ${Number(live.area.toFixed(2))} m².` : 'No play area.';
  byId('area').textContent = `${area} ${all.length || 'No'} ${all.length === 1 ? 'problem' : 'problems'}.`;
  byId('diagnostics').replaceChildren(...all.slice(0, MOST_DIAGNOSTICS).map(diagnosticButton));
}

/** @template {string} Key @param {Record<NoInfer<Key>, boolean>} settings @param {Record<Key, string>} labels */
const switches = (settings, labels) =>
  /** @type {[Key, string][]} */ (Object.entries(labels)).map(([key, label]) => {
    const box = element('input', { type: 'checkbox' });
    box.onchange = () => (settings[key] = box.checked);
    // After a click, Space belongs to the canvas again.
    box.onclick = (event) => void (event.detail > 0 && box.blur());
    keepCurrent(() => (box.checked = settings[key]));
    return element('label', {}, label, box);
  });

function keepLeftPanelShown() {
  const icons = { Group: 'folder', 'Move up': 'up', 'Move down': 'down' };
  const buttons = together(
    Object.entries(icons).map(([name, icon]) => commandButton(name, icon)),
    'row',
  );
  byId('outline-title').append(buttons.row);
  byId('shown').append(...switches(layersOn, { outline: 'Outline' }));
  keepCurrent(() => (byId('outliner').hidden = !layersOn.outline));
  listenToOutline();
  [buttons.show, showOutline, buildShelves()].forEach(keepShown);
}

export function keepPanelsShown() {
  const toolbar = (doc.isFollowed ? FOLLOWING_TOOLBAR : TOOLBAR).map((names) =>
    together(
      names.map((name) => commandButton(name)),
      'row',
    ),
  );
  const gridStep = textField(
    numberSpec(
      'Grid step',
      0.001,
      () => snapping.step,
      (step) => (snapping.step = step),
    ),
  );
  byId('toolbar').append(...toolbar.map((group) => group.row));
  byId('scope').append(
    actionButton('Done', () => {
      takeTool('select');
      leavePrefab();
    }),
  );
  byId('shown').append(
    ...switches(layersOn, {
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

  document.body.className = doc.isFollowed ? 'following' : 'editing';
  [...toolbar.map(({ show }) => show), gridStep.show, showStatus, buildInspector()].forEach(keepShown);
  if (!doc.isFollowed) keepLeftPanelShown();
  if (live.text === doc.text) showChecks();
  watch(() => [live.diagnostics, file.warnings], showChecks);
  keepCurrent(
    () =>
      (byId('pointer').textContent = pointer.place
        ? `${pointer.place.map((each) => each.toFixed(2)).join(', ')} m`
        : ''),
  );
}
