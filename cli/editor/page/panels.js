// Keeps the toolbar, the side panels and the status line in step with the state.
import { takeTool } from './commands.js';
import { button, byId, element, row } from './dom.js';
import { shown } from './draw_layers.js';
import { file, isUnsaved } from './files.js';
import { commandButton, showInspector } from './inspector.js';
import { enterPrefab, leavePrefab } from './item_edits.js';
import { live } from './live.js';
import { snapping } from './snap.js';
import { announce, on, prefabs, state } from './state.js';
import { lookAt, view } from './view.js';

const TOOLBAR = [
  ['Select', 'Pen', 'Marker', 'Probe'],
  ['Undo', 'Redo', 'Fit', 'Keys'],
  ['Save', 'Bake'],
];
const MOST_DIAGNOSTICS = 100;
/** Pixels a metre at which a small gap can be seen. */
const CLOSE_UP = 60;
const HINTS = {
  select:
    'Drag points, handles or lines. Double-click a span to add a point, or a point to curve it. Drop an end on another to join them.',
  pen: 'Click for a corner, drag for a curve. Click an end to extend, close or join. Enter finishes.',
  marker: 'Click to place a marker. One of type "spawn" says where play starts.',
  probe: 'Click or drag to move the probe.',
  place: 'Click to place an instance. Escape finishes.',
};

function showToolbar() {
  byId('toolbar').replaceChildren(...TOOLBAR.map((names) => row(...names.map(commandButton))));
  byId('title').textContent = `${isUnsaved() ? '• ' : ''}${file.name}`;
  document.title = `${byId('title').textContent} – splinebake`;
  byId('hint').textContent = HINTS[state.tool];
  byId('stage').dataset.tool = state.tool;
  byId('scope').hidden = !state.scope;
  byId('scope').replaceChildren(
    `Editing the prefab ${state.scope?.name}: every instance changes.`,
    button('Done', () => {
      takeTool('select');
      leavePrefab();
    }),
  );
}

function showPrefabs() {
  const rows = Object.keys(prefabs())
    .filter((name) => name !== state.scope?.name)
    .map((name) =>
      row(
        element('span', {}, name),
        button('Place', () => {
          state.prefabToPlace = name;
          takeTool('place');
        }),
        button('Edit', () => {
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
function diagnosticButton({ code, severity, message, position }) {
  const onclick = () => {
    if (!position) return;
    view.pixelsPerMetre = Math.max(view.pixelsPerMetre, CLOSE_UP);
    lookAt(position);
  };
  return element('button', { className: severity, onclick }, element('strong', {}, code), ` ${message}`);
}

function showChecks() {
  const all = [...live.diagnostics, ...file.warnings];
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

function gridStepField() {
  const field = element('input', {
    type: 'number',
    min: '0.001',
    step: 'any',
    required: true,
    value: String(snapping.step),
  });
  field.onchange = () => {
    if (field.reportValidity()) snapping.step = Number(field.value);
    announce('view');
  };
  return element('label', {}, 'm grid', field);
}

export function keepPanelsShown() {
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
  byId('snapping').append(...switches(snapping, { grid: 'To the grid', points: 'To points' }), gridStepField());

  // Leaving a field commits it. Rebuilding then would take away the button being pressed, or the field being entered.
  let [isPressed, isStale] = [false, false];
  const rebuild = () =>
    setTimeout(() => {
      if (isPressed || !isStale) return;
      isStale = false;
      [showToolbar, showInspector, showPrefabs].forEach((show) => show());
    });
  addEventListener('pointerdown', (event) => (isPressed = !(event.target instanceof HTMLSelectElement)), true);
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(type, () => {
      isPressed = false;
      rebuild();
    });
  }
  on(['step', 'selection', 'file'], () => {
    isStale = true;
    rebuild();
  });
  on(['layers'], showChecks);
  on(
    ['pointer'],
    () =>
      (byId('pointer').textContent = state.pointer
        ? `${state.pointer.map((each) => each.toFixed(2)).join(', ')} m`
        : ''),
  );
}
