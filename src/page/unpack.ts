// The page's program is stored with gzip, which more than halves a file that travels through group chats. This starts it.
// The content security policy names the hashes of both scripts, so nothing else can run.

async function unpack(): Promise<void> {
  const packed = atob(document.getElementById("program")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = document.createElement("script");
  script.textContent = await new Response(stream).text();
  document.body.append(script);
}

void unpack();
