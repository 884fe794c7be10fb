from sqlalchemy.orm import Session, sessionmaker
