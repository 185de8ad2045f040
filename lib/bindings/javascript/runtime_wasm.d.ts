/** The module, gzipped and in base 64. cli/packaging/make-npm writes the file. */
declare const base64: string;
export default base64;
