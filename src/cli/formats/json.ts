import { separated } from "../chunks";
import type { Format } from "./format";

const PAGE = 1000;

export const json: Format = (write, language) => {
  let before = '{"files":[';
  return {
    add(path, file) {
      write(before + JSON.stringify({ path, ...file.reportHead(language) }).slice(0, -1));
      before = ",";
      for (const name of ["findings", "exchanges", "senders"] as const) {
        write(`,"${name}":[`);
        const writePage = separated(write, ",");
        for (let start = 0; ; start += PAGE) {
          const page = file.reportList(name, language, { start, end: start + PAGE });
          if (page.length === 0) break;
          writePage(JSON.stringify(page).slice(1, -1));
        }
        write("]");
      }
      write("}");
    },
    end: () => write("]}\n"),
  };
};
