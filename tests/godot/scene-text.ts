const NODES = 'res://addons/hatchery/nodes';

/** Stands for Godot's own syntax, such as `Vector3(1, 0, 0)`. */
export const raw = (text) => ({ raw: text });

/**
 * A `.tscn` file. Each node is `[path, type, properties]`, the root first. A type is one of Godot's, one of the addon's
 * nodes in lower case, the path of a scene to instance, or empty to change a node that an instance brought.
 */
export function sceneText(...nodes) {
  const resources = new Map();
  const link = (path) => `ExtResource("${resources.get(path) ?? resources.set(path, resources.size + 1).get(path)}")`;
  const sections = nodes.map(([path, type, { group, script, ...properties } = {}], rank) => {
    const [name, ...above] = path.split('/').reverse();
    const isOurs = /^[a-z]+$/.test(type);
    const links = Object.keys(properties).filter((key) => properties[key].raw?.startsWith('NodePath'));
    const tag = [
      `name="${name}"`,
      type && !type.endsWith('.tscn') && `type="${isOurs ? 'Node' : type}"`,
      rank > 0 && `parent="${above.reverse().join('/') || '.'}"`,
      links.length > 0 && `node_paths=PackedStringArray(${links.map((key) => `"${key}"`)})`,
      group && `groups=["${group}"]`,
      type.endsWith('.tscn') && `instance=${link(`res://${type}`)}`,
    ];
    const source = script ? `res://${script}` : isOurs && `${NODES}/${type}.gd`;
    const values = Object.entries({ ...(source && { script: raw(link(source)) }), ...properties });
    const lines = values.map(([key, value]) => `${key} = ${value.raw ?? JSON.stringify(value)}\n`);
    return `[node ${tag.filter(Boolean).join(' ')}]\n${lines.join('')}`;
  });
  const external = [...resources].map(
    ([path, id]) =>
      `[ext_resource type="${path.endsWith('.tscn') ? 'PackedScene' : 'Script'}" path="${path}" id="${id}"]\n`,
  );
  const ball = '[sub_resource type="SphereShape3D" id="ball"]\n';
  return ['[gd_scene format=3]\n', external.join(''), ball, ...sections].join('\n');
}
