// All of this is invented teaching material.

export const RULES = {
  D2: "D2：最多同时借两件器材。",
  D3: "D3：申请续借需要管理员批准。",
} as const;

interface Course {
  summary: string;

  title: string;
  background: string;
  minutes: number;
  items: { id: string; name: string }[];
}

/** By `course_id`. The course-material fixtures give the same words as fixed material. */
export const COURSES: ReadonlyMap<string, Course> = new Map([
  [
    "silk-road-01",
    {
      summary: "丝绸之路，七年级，40 分钟，材料 M01–M03",
      title: "丝绸之路",
      background: "七年级，学过汉朝的建立",
      minutes: 40,
      items: [
        { id: "M01", name: "路线地图" },
        { id: "M02", name: "张骞出使西域" },
        { id: "M03", name: "往来货物清单" },
      ],
    },
  ],
]);
