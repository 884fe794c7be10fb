<?php
// Doctrine's collections, repositories and managers. builder/frameworks/doctrine.ts picks an entity's own repository.

namespace Doctrine\Common\Collections {
    /**
     * @template TKey
     * @template T
     * @extends \IteratorAggregate<TKey, T>
     * @extends \ArrayAccess<TKey, T>
     */
    interface Collection extends \IteratorAggregate, \ArrayAccess {
        /** @return T */
        function first();
        /** @return T */
        function last();
        /** @return T */
        function get($key);
        /** @return T[] */
        function toArray();
        /** @return T[] */
        function getValues();
        /** @param callable(T): bool $test */
        function filter($test): static;
        function matching($criteria): static;
        /**
         * @template R
         * @param callable(T): R $change
         * @return Collection<TKey, R>
         */
        function map($change);
    }

    /**
     * @template TKey
     * @template T
     * @implements Collection<TKey, T>
     */
    class ArrayCollection implements Collection {}
}

namespace Doctrine\Persistence {
    /** @template T */
    interface ObjectRepository {
        /** @return T */
        function find($id);
        /** @return T */
        function findOneBy($criteria);
        /** @return T[] */
        function findAll();
        /** @return T[] */
        function findBy($criteria);
    }

    interface ObjectManager {
        /**
         * @template T
         * @param class-string<T> $class
         * @return ObjectRepository<T>
         */
        function getRepository($class);
        /**
         * @template T
         * @param class-string<T> $class
         * @return T
         */
        function find($class, $id);
    }

    interface ManagerRegistry {
        /**
         * @template T
         * @param class-string<T> $class
         * @return ObjectRepository<T>
         */
        function getRepository($class);
        function getManager(): ObjectManager;
    }
}

namespace Doctrine\ORM {
    interface EntityManagerInterface extends \Doctrine\Persistence\ObjectManager {}

    class EntityManager implements EntityManagerInterface {}

    /**
     * @template T
     * @implements \Doctrine\Persistence\ObjectRepository<T>
     */
    class EntityRepository implements \Doctrine\Persistence\ObjectRepository {}
}

namespace Doctrine\Bundle\DoctrineBundle\Repository {
    /**
     * @template T
     * @extends \Doctrine\ORM\EntityRepository<T>
     */
    class ServiceEntityRepository extends \Doctrine\ORM\EntityRepository {}
}
