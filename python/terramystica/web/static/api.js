// Asking the server. A refusal becomes an Error with the server's words and its status.

export async function fetched(address, request) {
  const response = await fetch(address, request).catch((cause) => {
    throw new Error("the server does not answer: start it again. No move is lost.", { cause });
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(error), { status: response.status });
}

export async function ask(path, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const request = body ? { ...post, body: JSON.stringify(body), signal } : {};
  return (await fetched(`/api/${path}`, request)).json();
}

export const openGame = ({ name }) => location.assign(`/games/${name}`);
