// Joins modules that arrive as text, from scripts.py.

/**
 * Gives each module an address, once a page, so that the browser evaluates it once.
 * @param {[key: string, text: string][]} modules each after those that it imports
 * @returns {string} the address of the last
 */
export function link(modules) {
  const page = /** @type {{bayesCourseModules?: Map<string, string>}} */ (globalThis);
  page.bayesCourseModules ??= new Map();
  const addresses = page.bayesCourseModules;
  let address = "";
  for (const [key, text] of modules) {
    const joined = () => text.replace(/"module:(\w+)"/g, (_, used) => `"${addresses.get(used)}"`);
    address =
      addresses.get(key) ?? URL.createObjectURL(new Blob([joined()], { type: "text/javascript" }));
    addresses.set(key, address);
  }
  return address;
}
