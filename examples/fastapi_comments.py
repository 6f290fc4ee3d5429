"""A comment service that holds back likely spam, and learns from its moderators.

    spamsql migrate
    MODERATOR_TOKEN=... uvicorn examples.fastapi_comments:app

Each site is one user of the filter. The comments share its database, at SPAMSQL_URL.
"""

import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Path
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field
from sqlalchemy import String, Text, create_engine, make_url, select
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, sessionmaker

from spamsql import Document, SpamFilter, SpamSQLError

url = make_url(os.environ["SPAMSQL_URL"]).set(drivername="mysql+mysqlconnector")
token = os.environ["MODERATOR_TOKEN"]
engine = create_engine(url, pool_pre_ping=True)
Session = sessionmaker(engine)
spam_filter = SpamFilter(url, timeout=2)

Site = Annotated[int, Path(ge=1, lt=2**31)]


class Base(DeclarativeBase):
    pass


class Comment(Base):
    __tablename__ = "comments"
    __table_args__ = ({"mysql_charset": "utf8mb4"},)
    id: Mapped[int] = mapped_column(primary_key=True)
    site: Mapped[int] = mapped_column(index=True)
    author: Mapped[str] = mapped_column(String(100))
    text: Mapped[str] = mapped_column(Text)
    held: Mapped[bool]

    def document(self) -> Document:
        return Document(self.text, {"author": self.author})


class Submission(BaseModel):
    author: str = Field(max_length=100)
    text: str = Field(max_length=10_000)


def moderator(given: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> None:
    if not secrets.compare_digest(given.credentials.encode(), token.encode()):
        raise HTTPException(403)


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    Base.metadata.create_all(engine)
    with spam_filter:
        yield
    engine.dispose()


app = FastAPI(lifespan=lifespan)


@app.post("/sites/{site}/comments", status_code=201)
def post(site: Site, submission: Submission) -> dict[str, int | bool]:
    comment = Comment(site=site, **submission.model_dump())
    try:
        comment.held = spam_filter.check(site, comment.document()).is_spam
    except SpamSQLError:
        comment.held = True  # Without a verdict, a moderator decides.
    with Session.begin() as session:
        session.add(comment)
        session.flush()
        return {"id": comment.id, "held": comment.held}


@app.get("/sites/{site}/comments")
def published(site: Site) -> list[Submission]:
    newest = select(Comment).filter_by(site=site, held=False).order_by(Comment.id.desc()).limit(100)
    with Session() as session:
        return [Submission(author=it.author, text=it.text) for it in session.scalars(newest)]


@app.put("/comments/{comment_id}/{label}", status_code=204, dependencies=[Depends(moderator)])
def moderate(comment_id: int, label: Literal["spam", "ham"]) -> None:
    # The decision and the lesson commit together. With the id, a change of mind replaces the first.
    with Session.begin() as session:
        comment = session.get(Comment, comment_id, with_for_update=True)
        if comment is None:
            raise HTTPException(404)
        comment.held = label == "spam"
        spam_filter.using(session).learn(comment.site, comment.document(), label, comment.id)
