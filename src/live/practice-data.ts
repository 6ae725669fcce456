// All of this is invented teaching material.

export const RULES = {
  D2: "D2：最多同时借两件器材。",
  D3: "D3：申请续借需要管理员批准。",
} as const;

export interface Course {
  course_id: string;
  title: string;
  student_background: string;
  duration_minutes: number;
  materials: { id: string; title: string; text: string }[];
}

export const COURSES: readonly Course[] = [
  {
    course_id: "silk-road-01",
    title: "丝绸之路上的交流",
    student_background: "七年级学生，学过西汉的建立，还不熟悉历史地图。",
    duration_minutes: 40,
    materials: [
      { id: "M01", title: "路线", text: "商队从长安出发，经河西走廊和西域，前往中亚、西亚。" },
      { id: "M02", title: "物产", text: "丝绸、漆器向西传播，葡萄、苜蓿和良马传入中原。" },
      { id: "M03", title: "讨论", text: "除了货物，还有什么沿着这条路传播？请举一个例子，并说明依据。" },
    ],
  },
];
