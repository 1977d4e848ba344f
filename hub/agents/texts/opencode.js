// Gives OpenCode the hooks of the project's knowledge hub. Without hub it does nothing.
import { execFile } from "node:child_process"

const EDITING_TOOL = /edit|write|patch/

export const Hub = async ({ directory }) => {
  // Resolves to the text that hub has for the agent, or to "". It never rejects.
  const hook = (event, sessionID, input = {}) =>
    new Promise((resolve) => {
      const args = ["hook", event, "--client", "opencode"]
      const options = { cwd: directory, timeout: 10_000, windowsHide: true }
      const child = execFile("project-brain-hub", args, options, (_, stdout) => resolve(stdout))
      child.stdin.on("error", () => {})
      child.stdin.end(JSON.stringify({ session_id: sessionID, cwd: directory, ...input }))
    })
      .then((stdout) => JSON.parse(stdout).hookSpecificOutput.additionalContext)
      .catch(() => "")

  // The context is read once for a session, so that the model's prompt cache stays valid.
  const contexts = new Map()
  const context = (sessionID) => {
    if (!contexts.has(sessionID)) contexts.set(sessionID, hook("session-start", sessionID))
    return contexts.get(sessionID)
  }

  return {
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const text = sessionID && (await context(sessionID))
      if (text) system.push(text)
    },

    event: async ({ event }) => {
      if (event.type === "session.compacted") contexts.delete(event.properties.sessionID)
    },

    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (!typed.length) return
      // The context comes first, so that hub knows what the agent already has.
      await context(sessionID)
      const prompt = typed.map((part) => part.text).join("\n")
      const text = await hook("prompt", sessionID, { prompt })
      // Parts are ordered by their ids. A synthetic one is sent to the model, and is not shown.
      const { id, messageID } = parts.at(-1)
      if (text) parts.push({ id: `${id}hub`, sessionID, messageID, type: "text", text, synthetic: true })
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (!EDITING_TOOL.test(tool)) return
      const text = await hook("after-edit", sessionID, { tool_name: tool, tool_input: args })
      if (text) result.output += `\n\n${text}`
    },
  }
}
