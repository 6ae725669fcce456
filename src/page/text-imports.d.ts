/** The build gives such a file as its text, comments and all. */
declare module "*?text" {
  const text: string;
  export default text;
}
