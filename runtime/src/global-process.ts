/** Stands in for `node:process` in the build. Importing the real one sets up all three standard streams, which takes milliseconds. */
export default process;
