"""A FastAPI application that gives a model its skills. `./start` runs it."""

import os
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Body, FastAPI, Request
from fastapi.responses import JSONResponse
from scripted_model import create_message

import seeder

MAX_TURNS = 10


@asynccontextmanager
async def lifespan(app):
    url = os.environ["SKILLS_DATABASE_URL"]
    with seeder.Catalogue(url, agent="billing") as catalogue:
        app.state.catalogue = catalogue
        yield


app = FastAPI(lifespan=lifespan)


# Not async: FastAPI then runs it in a thread, where it may wait for the database.
@app.post("/ask")
def ask(request: Request, question: Annotated[str, Body(embed=True)]):
    catalogue = request.app.state.catalogue
    system = catalogue.prompt(mode="index")
    tools = catalogue.tools("anthropic")
    messages = [{"role": "user", "content": question}]

    for _ in range(MAX_TURNS):
        blocks = create_message(system=system, tools=tools, messages=messages)
        calls = [block for block in blocks if block["type"] == "tool_use"]
        if not calls:
            return {"answer": blocks[0]["text"]}
        results = [result_of(call, catalogue) for call in calls]
        messages.append({"role": "assistant", "content": blocks})
        messages.append({"role": "user", "content": results})
    return JSONResponse({"error": "The model did not finish."}, status_code=502)


def result_of(call, catalogue):
    text = catalogue.call(call["name"], call["input"])
    return {"type": "tool_result", "tool_use_id": call["id"], "content": text}


@app.exception_handler(seeder.NotReadyError)
def database_unavailable(request, error):
    return JSONResponse({"error": "Try again shortly."}, status_code=503)
