// Keeps the toolbar, the side panels and the status line in step with the state.
import { adviceFor } from './advice.js';
import { perform, takeTool } from './commands.js';
import { byId, element, row } from './dom.js';
import { shown } from './draw_layers.js';
import { textField } from './field.js';
import { lengthSpec } from './field_specs.js';
import { file, isUnsaved } from './files.js';
import { lookAtProblem } from './framing.js';
import { buildInspector, commandButton, together } from './inspector.js';
import { enterPrefab, leavePrefab } from './item_edits.js';
import { live } from './live.js';
import { snapping } from './snap.js';
import { announce, on, prefabs, selectables, state } from './state.js';
import { inTurn } from './turns.js';

const TOOLBAR = [
  ['Select', 'Pen', 'Marker', 'Probe'],
  ['Undo', 'Redo', 'Fit', 'Keys'],
  ['Save', 'Bake'],
];
const MOST_DIAGNOSTICS = 100;
const HINTS = {
  select:
    'Drag points, handles or lines. Double-click a span to add a point, or a point to curve it. Drop an end on another to join them.',
  pen: 'Click for a corner, drag for a curve. Click an end to extend, close or join. Backspace steps back; Enter ends.',
  marker: 'Click to place a marker. One of type "spawn" says where play starts.',
  probe: 'Click or drag to move the probe.',
  place: 'Click to place an instance. Escape finishes.',
};

/** @param {string} label @param {() => unknown} run */
function actionButton(label, run) {
  const made = element('button', {}, label);
  made.onclick = (event) => {
    if (event.detail > 0) made.blur();
    perform({ run });
  };
  return made;
}

function showStatus() {
  byId('title').textContent = `${isUnsaved() ? '• ' : ''}${file.name}`;
  document.title = `${byId('title').textContent} – splinebake`;
  byId('hint').textContent = HINTS[state.tool];
  byId('stage').dataset.tool = state.tool;
  byId('scope').hidden = !state.scope;
  byId('scope-name').textContent = state.scope?.name ?? '';
}

/** What the list of prefabs shows. It is rebuilt only when that changes, so that no button goes while it is pressed. */
let listedPrefabs = '';

function showPrefabs() {
  const names = Object.keys(prefabs()).filter((name) => name !== state.scope?.name);
  if (listedPrefabs === JSON.stringify(names)) return;
  listedPrefabs = JSON.stringify(names);
  const rows = names.map((name) =>
    row(
      element('span', {}, name),
      actionButton('Place', () => {
        state.prefabToPlace = name;
        takeTool('place');
      }),
      actionButton('Edit', () => {
        takeTool('select');
        enterPrefab(name);
      }),
    ),
  );
  byId('prefabs').replaceChildren(
    ...(rows.length > 0 ? rows : [element('p', {}, 'Select lines and press K to make one.')]),
  );
}

/** @param {import('./live.js').Diagnostic} diagnostic */
const diagnosticButton = (diagnostic) =>
  element(
    'button',
    { className: diagnostic.severity, onclick: () => lookAtProblem(diagnostic) },
    element('strong', {}, diagnostic.code),
    ` ${adviceFor(diagnostic)}`,
  );

function showChecks() {
  // A level that is new, or has only the pen's first point, is not at fault for being empty.
  const isNew = state.isDrawing || (!state.scope && selectables().length === 0);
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

/** @param {string[]} roles */
export function keepPanelsShown(roles) {
  const toolbar = TOOLBAR.map((names) => together(names.map(commandButton), row));
  const gridStep = textField(lengthSpec('Grid step', 0.001, () => snapping.step, setGridStep));
  const showInspector = buildInspector(roles);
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
      diagnostics: 'Diagnostics',
      grid: 'Grid',
    }),
  );
  byId('snapping').append(...switches(snapping, { grid: 'To the grid', points: 'To points' }));
  byId('snapping').after(gridStep.row);

  let isDue = false;
  const showAll = () => {
    isDue = false;
    [...toolbar, gridStep].forEach((part) => part.show());
    [showStatus, showInspector, showPrefabs].forEach((show) => show());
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
