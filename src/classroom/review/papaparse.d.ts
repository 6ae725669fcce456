/** Papa Parse's build for browsers. Its main one needs Node's streams. */
declare module "papaparse/papaparse.min.js" {
  export { unparse } from "papaparse";
}
