/** The name that the build gives each class of the stylesheet. It refuses a class that is not there. */
declare module '*.module.css' {
  const classes: Readonly<Record<string, string>>;
  export = classes;
}
