// The widget for who may win a prize, which stands for two keys.
import { drawControl, scopeOf, setKeys } from "./control.js";
import { facts } from "./facts.js";
import { pick } from "./picker.js";
import { changed, each, fold } from "./values.js";

const SEXES = { w: "w", f: "w", m: "m" };

// Where the file has no sexes, names are ticked. Titles tell some of the women.
function toBeTicked(choice) {
  if (choice === "w") return [say("The file does not say: tick the women"), facts.women];
  if (choice !== "m") return [say("Tick them"), []];
  const others = facts.players.map(([name]) => name).filter((name) => !facts.women.includes(name));
  return [say("The file does not say: untick the women"), others];
}

export const openTo = {
  listen(select) {
    const keys = () => scopeOf(select).table();
    const limit = (sex, only) =>
      setKeys(select, { where: changed(keys().where ?? {}, { sex }), only });
    select.onchange = () => {
      const choice = select.value;
      if (!choice || (choice in SEXES && facts.hasSexes)) return limit(choice, undefined);
      const [title, names] = toBeTicked(choice);
      if (names.length) limit(undefined, names);
      else drawControl(select); // nothing changes until a name is ticked
      const already = choice in SEXES ? names : each(keys().only);
      pick(title, facts.players, already, (ticked) => limit(undefined, ticked));
    };
  },
  draw(select) {
    const { where, only } = scopeOf(select).table();
    select.value = SEXES[each(where?.sex).map(fold).join()] ?? (only ? "ticked" : "");
  },
};
